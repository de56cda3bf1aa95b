//! The mouse and keys over the picture: camera, divider and shortcuts.

use egui::{
    Align2, Color32, CursorIcon, Event, FontId, Key, PointerButton, Rect, Response, Sense, Ui,
    Vec2, pos2, vec2,
};
use glam::DVec3;

use super::session::Session;
use crate::cli::options::{Named, Numbers, ZOOMS};
use crate::prepare::Method;
use crate::render::View;

const DEGREES_PER_POINT: f32 = 0.3;
/// Scrolling this many points doubles the zoom.
const POINTS_PER_DOUBLING: f32 = 300.0;

/// Each shortcut and what it does, for the panel.
pub(super) const HELP: [(&str, &str); 13] = [
    ("Drag", "Orbit"),
    ("Right or Shift drag", "Pan"),
    ("Ctrl drag", "Turn the lights"),
    ("Wheel", "Zoom"),
    ("F or double click", "Frame the model"),
    ("1 to 6", "Method"),
    ("C", "Comparison"),
    ("V", "Next view"),
    ("Space", "Play or pause"),
    ("O", "Open a file by its path"),
    ("S", "Screenshot"),
    ("H", "Hide the panel"),
    ("Q", "Quit"),
];

/// Takes the space that the panel has left.
pub(super) fn show(ui: &mut Ui, session: &mut Session) {
    let response = ui.allocate_rect(ui.available_rect_before_wrap(), Sense::CLICK | Sense::DRAG);
    steer(ui, &response, session);
    divider(ui, session);
    if ui.input(|input| !input.raw.hovered_files.is_empty()) {
        caption(
            ui,
            response.rect.center(),
            Align2::CENTER_CENTER,
            "Drop a model or an HDR environment",
        );
    }
}

fn steer(ui: &Ui, response: &Response, session: &mut Session) {
    let (modifiers, scroll, pinch) = ui.input(|input| {
        (
            input.modifiers,
            input.smooth_scroll_delta.y,
            input.zoom_delta(),
        )
    });
    let drag = response.drag_delta();
    if response.double_clicked() {
        frame(session);
    } else if response.dragged_by(PointerButton::Primary) && modifiers.command {
        let rotation = &mut session.options.light.light_rotation;
        *rotation = wrap_degrees(*rotation + drag.x * DEGREES_PER_POINT).round();
    } else if response.dragged_by(PointerButton::Primary) && !modifiers.shift {
        let [yaw, pitch] = &mut session.options.camera.orbit.0;
        *yaw = wrap_degrees(*yaw - drag.x * DEGREES_PER_POINT);
        *pitch = (*pitch + drag.y * DEGREES_PER_POINT).clamp(-90.0, 90.0);
    } else if response.dragged() {
        pan(session, drag / ui.ctx().content_rect().size().min_elem());
    }
    if response.hovered() {
        let zoom = &mut session.options.camera.zoom;
        *zoom = (*zoom * pinch * (scroll / POINTS_PER_DOUBLING).exp2())
            .clamp(*ZOOMS.start(), *ZOOMS.end());
    }
}

fn wrap_degrees(angle: f32) -> f32 {
    (angle + 180.0).rem_euclid(360.0) - 180.0
}

/// Moves the model with the pointer, by a share of the picture's shorter side.
fn pan(session: &mut Session, share: Vec2) {
    let Some(stage) = &session.stage else {
        return;
    };
    let camera = &mut session.options.camera;
    let framing = stage
        .loaded
        .source
        .framing()
        .of_crowd(session.options.picture.copies);
    let orbit = camera.orbit();
    let across = orbit.axes() * DVec3::new(-f64::from(share.x), f64::from(share.y), 0.0);
    let step = (across * orbit.span(&framing)).as_vec3() / framing.diagonal;
    camera.pan.0 = (glam::Vec3::from(camera.pan.0) + step).into();
}

pub(super) fn frame(session: &mut Session) {
    (session.options.camera.pan, session.options.camera.zoom) = (Numbers([0.0; 3]), 1.0);
}

/// The line between the two methods, and its handle.
fn divider(ui: &mut Ui, session: &mut Session) {
    let Some((main, compared)) = session
        .stage
        .as_ref()
        .and_then(|stage| Some((&stage.main, stage.compared.as_ref()?)))
    else {
        return;
    };
    let (window, free) = (ui.ctx().content_rect(), ui.min_rect());
    let split = session.options.picture.split.get_or_insert(0.5);
    let grip = Rect::from_center_size(
        pos2(window.width() * *split, window.center().y),
        vec2(20.0, window.height()),
    );
    let response = ui
        .interact(grip, ui.scope_id().with("divider"), Sense::DRAG)
        .on_hover_cursor(CursorIcon::ResizeHorizontal);
    if let Some(pointer) = response.interact_pointer_pos() {
        // Never under the panel, where it could not be picked up again.
        *split = (pointer.x.max(free.left()) / window.width()).clamp(0.0, 1.0);
    }

    let (x, y) = (window.width() * *split, window.center().y);
    ui.painter()
        .vline(x, window.y_range(), (1.5, Color32::WHITE));
    ui.painter().circle(
        pos2(x, y),
        8.0,
        Color32::from_black_alpha(160),
        (1.5, Color32::WHITE),
    );
    caption(
        ui,
        pos2(x - 16.0, 16.0),
        Align2::RIGHT_TOP,
        compared.recipe.method.name(),
    );
    caption(
        ui,
        pos2(x + 16.0, 16.0),
        Align2::LEFT_TOP,
        main.recipe.method.name(),
    );
}

fn caption(ui: &Ui, at: egui::Pos2, anchor: Align2, text: &str) {
    let painter = ui.painter();
    let galley = painter.layout_no_wrap(text.into(), FontId::proportional(16.0), Color32::WHITE);
    let rect = anchor.anchor_size(at, galley.size());
    painter.rect_filled(
        rect.expand2(vec2(8.0, 4.0)),
        4.0,
        Color32::from_black_alpha(160),
    );
    painter.galley(rect.min, galley, Color32::WHITE);
}

/// Acts on keys in the order they were pressed. It runs before the panel, so that a path typed
/// straight after `O` reaches the path field however slow the frames are.
pub(super) fn shortcuts(ui: &Ui, session: &mut Session) {
    if ui.ctx().egui_wants_keyboard_input() {
        return;
    }
    let opened = ui.input_mut(|input| {
        for (index, event) in input.events.iter().enumerate() {
            match event {
                Event::Key {
                    key,
                    pressed: true,
                    repeat: false,
                    ..
                } => shortcut(*key, session),
                Event::Text(text) if text.eq_ignore_ascii_case("o") => {
                    input.events.drain(..=index);
                    return true;
                }
                _ => {}
            }
        }
        false
    });
    if opened {
        session.show_panel = true;
        ui.memory_mut(|memory| memory.request_focus(super::panel::path_field()));
    }
}

fn shortcut(key: Key, session: &mut Session) {
    match key {
        Key::V => {
            let aov = &mut session.options.picture.aov;
            let mut views = View::NAMES
                .iter()
                .map(|(_, view)| *view)
                .skip_while(|view| view != aov);
            *aov = views.nth(1).unwrap_or(View::Color);
        }
        Key::F => frame(session),
        Key::C => session.toggle_comparison(),
        Key::Space => session.playing.toggle(),
        Key::H => session.show_panel.toggle(),
        Key::S => session.screenshot = true,
        Key::Q => session.quit = true,
        _ => {
            let index = key
                .name()
                .parse::<usize>()
                .ok()
                .and_then(|digit| digit.checked_sub(1));
            if let Some((_, method)) = index.and_then(|index| Method::NAMES.get(index)) {
                session.options.build.method = *method;
            }
        }
    }
}
