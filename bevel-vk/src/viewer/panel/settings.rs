//! The sections that edit options.

use egui::{DragValue, Slider, SliderClamping, Ui};

use super::widgets::{choice, color, menu, name_menu, replace, row, slide, slider, switch, table};
use crate::cli::options::{MAX_COPIES, MaterialOptions, Numbers, Options, Size};
use crate::gpu::DeviceInfo;
use crate::model::Model;
use crate::prepare::{Method, Radius, significant};
use crate::viewer::controls;
use crate::viewer::session::Session;

pub(super) fn bevel(ui: &mut Ui, session: &mut Session) {
    table(ui, |ui| {
        choice(ui, "Method", &mut session.options.build.method);
        row(ui, "Compare with", |ui| {
            if ui
                .checkbox(&mut session.options.picture.compare.is_some(), "")
                .changed()
            {
                session.toggle_comparison();
            }
            if let Some(method) = &mut session.options.picture.compare {
                menu(ui, "compare", method);
            }
        });
        radius(ui, session);
        let Options {
            build,
            style,
            picture,
            ..
        } = &mut session.options;
        if [Some(build.method), picture.compare].contains(&Some(Method::Field)) {
            choice(ui, "Profile", &mut style.profile);
            choice(ui, "Edges", &mut style.edges);
            slider(ui, "Minimum angle", &mut style.min_angle, 0.0..=180.0);
            switch(ui, "Round joints", &mut style.joints);
        }
        switch(ui, "Join objects", &mut style.join);
        switch(ui, "Filter", &mut style.filter);
        choice(ui, "Rims", &mut style.rims);
        slider(ui, "Crease angle", &mut build.crease_angle, 0.0..=180.0);
    });
}

fn radius(ui: &mut Ui, session: &mut Session) {
    let Some(stage) = &session.stage else {
        return;
    };
    let radius = &mut session.options.build.radius;
    let length = stage.loaded.radius(*radius);
    let mut percent = 100.0 * length / stage.loaded.source.framing().diagonal;
    row(ui, "Radius", |ui| {
        let slider = slide(&mut percent, 0.01..=10.0)
            .logarithmic(true)
            .suffix("%")
            .max_decimals(3);
        if ui.add(slider).changed() {
            *radius = Radius::Percent(significant(percent, 3));
        }
    });
    row(ui, "", |ui| {
        ui.selectable_value(radius, Radius::Auto, "auto");
        ui.label(format!("{} units", significant(length, 3)));
    });
}

pub(super) fn view(ui: &mut Ui, session: &mut Session, device: &DeviceInfo) {
    table(ui, |ui| {
        let Options {
            picture, camera, ..
        } = &mut session.options;
        choice(ui, "Show", &mut picture.aov);
        choice(ui, "Up axis", &mut camera.up);
        slider(ui, "Field of view", &mut camera.fov, 0.0..=120.0);
        row(ui, "MSAA", |ui| {
            for &samples in &device.sample_counts {
                if ui
                    .selectable_label(picture.samples() == samples, samples.to_string())
                    .clicked()
                {
                    picture.msaa = Some(samples);
                }
            }
        });
        row(ui, "", |ui| {
            if ui.button("Frame").clicked() {
                controls::frame(session);
            }
            session.screenshot |= ui.button("Screenshot").clicked();
        });
    });
}

pub(super) fn materials(ui: &mut Ui, options: &mut MaterialOptions, model: &Model) {
    table(ui, |ui| {
        let names = model.materials.iter().map(|material| material.name.clone());
        name_menu(
            ui,
            "Change",
            "all materials",
            names.filter(|name| !name.is_empty()),
            &mut options.material,
        );
        let own = model
            .materials
            .iter()
            .find(|material| options.selects(material));
        let own = own.cloned().unwrap_or_default();
        let [red, green, blue, _] = own.base_color;
        replace(
            &mut options.base_color,
            Numbers([red, green, blue]),
            |value| color(ui, "Base colour", value),
        );
        let paint = own.bevel.worn_paint;
        for (label, option, own, most) in [
            ("Metallic", &mut options.metallic, own.metallic, 1.0),
            ("Roughness", &mut options.roughness, own.roughness, 1.0),
            ("Bump", &mut options.bump, own.normal_scale, 4.0),
            (
                "Radius scale",
                &mut options.radius_scale,
                own.bevel.radius_scale,
                1.0,
            ),
            (
                "Wear",
                &mut options.wear,
                paint.map_or(0.0, |paint| paint.wear),
                1.0,
            ),
            (
                "Dirt",
                &mut options.dirt,
                paint.map_or(0.0, |paint| paint.dirt),
                1.0,
            ),
            ("Edge strength", &mut options.edge_strength, 1.0, 1.0),
        ] {
            replace(option, own, |value| slider(ui, label, value, 0.0..=most));
        }
        let colored = own.bevel.colored_edges || options.edge_color.is_some();
        replace(&mut options.colored_edges, colored, |value| {
            switch(ui, "Coloured edges", value)
        });
        replace(&mut options.edge_color, Numbers([1.0; 3]), |value| {
            color(ui, "Edge colour", value)
        });
        let smoothness = own.bevel.smoothness_from_alpha;
        replace(&mut options.alpha_smoothness, smoothness, |value| {
            switch(ui, "Alpha is gloss", value)
        });
        replace(
            &mut options.atlas,
            Size(own.bevel.atlas.unwrap_or([1, 1])),
            |Size([columns, rows])| {
                let count = |count| {
                    DragValue::new(count)
                        .range(1..=256)
                        .clamp_existing_to_range(false)
                };
                row(ui, "Atlas tiles", |ui| {
                    (ui.add(count(columns)) | ui.add(count(rows))).changed()
                })
            },
        );
        if row(ui, "", |ui| ui.button("As in the file").clicked()) {
            *options = MaterialOptions::default();
        }
    });
}

pub(super) fn light(ui: &mut Ui, session: &mut Session) {
    let light = &mut session.options.light;
    table(ui, |ui| {
        row(ui, "Environment", |ui| {
            ui.selectable_value(&mut light.environment, None, "studio");
            let file = light.environment.as_ref().and_then(|path| path.file_name());
            let file = file.map_or("or drop an HDR".into(), |name| name.to_string_lossy());
            ui.add(egui::Label::new(file).truncate());
        });
        choice(ui, "Background", &mut light.background);
        slider(ui, "Exposure", &mut light.exposure, -4.0..=4.0);
        slider(ui, "Rotation", &mut light.light_rotation, -180.0..=180.0);
        switch(ui, "Follow camera", &mut light.follow_camera);
        slider(ui, "Key light", &mut light.key, 0.0..=4.0);
        switch(ui, "Shadows", &mut light.shadows);
        switch(ui, "Floor", &mut light.floor);
    });
}

pub(super) fn animation(ui: &mut Ui, session: &mut Session, model: &Model) {
    let duration = session.duration().unwrap_or(0.0);
    let picture = &mut session.options.picture;
    table(ui, |ui| {
        // One without a name, or with another's, goes by its number.
        let names = model
            .animations
            .iter()
            .enumerate()
            .map(|(index, animation)| {
                let taken = model.animations[..index]
                    .iter()
                    .any(|other| other.name == animation.name);
                if taken || animation.name.is_empty() {
                    index.to_string()
                } else {
                    animation.name.clone()
                }
            });
        let none = if picture.time.is_some() {
            "first"
        } else {
            "rest pose"
        };
        if name_menu(ui, "Clip", none, names, &mut picture.animation) {
            picture.time = None;
            session.playing = picture.animation.is_some();
        }
        replace(&mut picture.time, 0.0, |time| {
            slider(ui, "Seconds", time, 0.0..=duration)
        });
        let verb = if session.playing { "Pause" } else { "Play" };
        session.playing ^= row(ui, "", |ui| ui.button(verb).clicked());
    });
}

pub(super) fn stress(ui: &mut Ui, session: &mut Session) {
    table(ui, |ui| {
        let copies = Slider::new(&mut session.options.picture.copies, 1..=MAX_COPIES);
        row(ui, "Copies", |ui| {
            ui.add(copies.logarithmic(true).clamping(SliderClamping::Always))
        });
        choice(ui, "Present mode", &mut session.present_mode);
    });
}
