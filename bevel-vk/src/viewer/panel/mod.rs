//! The side panel, and the messages over the picture.

mod settings;
mod widgets;

use std::time::Duration;

use egui::{
    Align2, Area, Color32, Frame, Id, Key, Panel, ProgressBar, RichText, ScrollArea, Sense,
    TextEdit, Ui, pos2, vec2,
};

use super::controls::HELP;
use super::session::{HISTORY, Message, Session};
use super::stage::STEPS;
use crate::gpu::DeviceInfo;
use widgets::{row, section, table};

const WIDTH: f32 = 300.0;
const ACCENT: Color32 = Color32::from_rgb(217, 84, 30);
/// How often the panel follows things that move by themselves.
pub(super) const TICK: Duration = Duration::from_millis(100);

/// The box that a path is typed in.
pub(super) fn path_field() -> Id {
    Id::unique("path")
}

pub(super) fn show(ui: &mut Ui, session: &mut Session, device: &DeviceInfo) {
    // Closed sections say so themselves, but a hidden panel has none.
    (session.show_report, session.show_times) = (false, false);
    if session.show_panel {
        Panel::left("panel")
            .exact_size(WIDTH)
            .resizable(false)
            .show(ui, |ui| {
                ScrollArea::vertical()
                    .auto_shrink(false)
                    .show(ui, |ui| sections(ui, session, device));
            });
    }
    messages(ui, session);
    if session.playing || session.show_times {
        ui.ctx().request_repaint_after(TICK);
    }
}

fn sections(ui: &mut Ui, session: &mut Session, device: &DeviceInfo) {
    ui.add_space(6.0);
    let typing = ui.memory(|memory| memory.has_focus(path_field()));
    let field = TextEdit::singleline(&mut session.typed_path).id(path_field());
    ui.add(
        field
            .hint_text("Drop a file on the window, or type its path")
            .desired_width(f32::INFINITY),
    );
    if typing && ui.input(|input| input.key_pressed(Key::Enter)) && !session.typed_path.is_empty() {
        let path = std::mem::take(&mut session.typed_path);
        session.open(path.into());
    }
    ui.add_space(4.0);

    section(ui, "Bevel", true, |ui| settings::bevel(ui, session));
    section(ui, "View", true, |ui| settings::view(ui, session, device));
    if let Some(loaded) = session.stage.as_ref().map(|stage| stage.loaded.clone()) {
        let model = loaded.source.model();
        if !model.animations.is_empty() {
            section(ui, "Animation", true, |ui| {
                settings::animation(ui, session, model)
            });
        }
        section(ui, "Materials", false, |ui| {
            settings::materials(ui, &mut session.options.material, model)
        });
    }
    section(ui, "Light", false, |ui| settings::light(ui, session));
    session.show_times = section(ui, "GPU time", false, |ui| {
        settings::stress(ui, session);
        time_graph(ui, session, device);
    });
    session.show_report = section(ui, "Mesh report", false, |ui| report(ui, session));
    section(ui, "Command line", false, |ui| {
        let command = session.command_line();
        ui.label(RichText::new(&command).monospace());
        if ui.button("Copy").clicked() {
            ui.ctx().copy_text(command);
        }
    });
    section(ui, "Keys", false, |ui| facts(ui, HELP));
}

fn facts(ui: &mut Ui, rows: impl IntoIterator<Item = (&'static str, impl Into<String>)>) {
    table(ui, |ui| {
        for (label, value) in rows {
            row(ui, label, |ui| {
                ui.add(egui::Label::new(value.into()).wrap())
            });
        }
    });
}

fn report(ui: &mut Ui, session: &Session) {
    let Some(stage) = &session.stage else {
        return;
    };
    facts(ui, stage.report.iter().cloned());
    for warning in &stage.loaded.source.model().warnings {
        ui.colored_label(ui.visuals().warn_fg_color, warning);
    }
}

fn time_graph(ui: &mut Ui, session: &Session, device: &DeviceInfo) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 64.0), Sense::hover());
    ui.painter()
        .rect_filled(rect, 2.0, ui.visuals().extreme_bg_color);
    let mut sorted = Vec::from(session.frame_times.clone());
    sorted.sort_by(f32::total_cmp);
    if let Some(&slowest) = sorted.last().filter(|&&slowest| slowest > 0.0) {
        // One slow frame, as when a pipeline compiles, must not flatten the rest.
        let median = sorted[sorted.len() / 2];
        let top = (1.1 * slowest).min(3.0 * median).max(f32::MIN_POSITIVE);
        let points = session
            .frame_times
            .iter()
            .rev()
            .enumerate()
            .map(|(age, time)| {
                let x = rect.right() - rect.width() * age as f32 / (HISTORY - 1) as f32;
                pos2(x, rect.bottom() - rect.height() * (time / top).min(1.0))
            });
        ui.painter().line(points.collect(), (1.5, ACCENT));
        ui.label(format!("Median {median:.2} ms, slowest {slowest:.2} ms"));
    }
    ui.label(format!("{}, {}", device.name, device.driver));
    if device.software {
        ui.colored_label(
            ui.visuals().warn_fg_color,
            "Software device: these are CPU times.",
        );
    }
}

fn messages(ui: &Ui, session: &mut Session) {
    if session.progress.is_none() && session.message.is_none() && session.shader_error.is_none() {
        return;
    }
    let width = (ui.available_width() - 48.0).clamp(120.0, 640.0);
    let area = Area::new(Id::unique("messages")).anchor(Align2::RIGHT_BOTTOM, [-12.0, -12.0]);
    area.show(ui.ctx(), |ui| {
        Frame::popup(ui.style()).show(ui, |ui| {
            ui.set_width(width);
            let red = ui.visuals().error_fg_color;
            if let Some(step) = session.progress {
                let share = (step as f32 + 0.5) / STEPS.len() as f32;
                ui.add(ProgressBar::new(share).text(STEPS[step]).fill(ACCENT));
            }
            if let Some(error) = &session.shader_error {
                ui.label(RichText::new(error).monospace().color(red));
            }
            match &session.message {
                Some(Message::Error(text)) => ui.colored_label(red, text),
                Some(Message::Note(text)) => ui.label(text),
                None => return,
            };
            if ui.button("Dismiss").clicked() {
                session.message = None;
            }
        });
    });
}
