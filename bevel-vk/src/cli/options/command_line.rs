//! Options written back as the arguments that give them.

use std::fmt::Display;

use super::{Named, Options};

/// An option's name, and its value if it is set. A flag's value is empty.
type Argument = (&'static str, Option<Option<String>>);

fn value(name: &'static str, value: impl Display) -> Argument {
    maybe(name, Some(value))
}

fn maybe(name: &'static str, value: Option<impl Display>) -> Argument {
    (name, value.map(|value| Some(value.to_string())))
}

fn flag(name: &'static str, set: bool) -> Argument {
    (name, set.then_some(None))
}

impl Options {
    fn all_arguments(&self) -> Vec<Argument> {
        let Self {
            model: _,
            build,
            style,
            material,
            picture,
            camera,
            light,
            device,
        } = self;
        vec![
            value("method", build.method.name()),
            value("radius", build.radius),
            value("crease-angle", build.crease_angle),
            flag("join", style.join),
            value("profile", style.profile.name()),
            value("edges", style.edges.name()),
            value("min-angle", style.min_angle),
            value("joints", style.joints.name()),
            value("filter", style.filter.name()),
            value("rims", style.rims.name()),
            maybe("material", material.material.as_ref()),
            maybe("base-color", material.base_color),
            maybe("metallic", material.metallic),
            maybe("roughness", material.roughness),
            maybe("bump", material.bump),
            maybe("radius-scale", material.radius_scale),
            maybe("wear", material.wear),
            maybe("dirt", material.dirt),
            maybe("colored-edges", material.colored_edges.map(Named::name)),
            maybe("edge-color", material.edge_color),
            maybe("edge-strength", material.edge_strength),
            maybe("atlas", material.atlas),
            maybe(
                "alpha-smoothness",
                material.alpha_smoothness.map(Named::name),
            ),
            value("aov", picture.aov.name()),
            value("size", picture.size),
            maybe("msaa", picture.msaa),
            maybe("compare", picture.compare.map(Named::name)),
            maybe("split", picture.compare.and(picture.split)),
            maybe("animation", picture.animation.as_ref()),
            maybe("time", picture.time),
            value("copies", picture.copies),
            value("orbit", camera.orbit),
            value("zoom", camera.zoom),
            value("pan", camera.pan),
            value("fov", camera.fov),
            value("up", camera.up.name()),
            maybe(
                "environment",
                light.environment.as_ref().map(|path| path.display()),
            ),
            value("exposure", light.exposure),
            value("light-rotation", light.light_rotation),
            value("follow-camera", light.follow_camera.name()),
            value("key", light.key),
            value("shadows", light.shadows.name()),
            value("floor", light.floor.name()),
            value("background", light.background.name()),
            maybe("device", device.device.as_ref()),
            maybe("memory-limit", device.memory_limit),
            flag("validate", device.validate),
        ]
    }

    /// The model, then every option that differs from `defaults`.
    pub fn arguments(&self, defaults: &Self) -> Vec<String> {
        let mut words: Vec<_> = self
            .model
            .iter()
            .map(|path| path.display().to_string())
            .collect();
        for (argument, default) in self
            .all_arguments()
            .into_iter()
            .zip(defaults.all_arguments())
        {
            if argument != default
                && let (name, Some(value)) = argument
            {
                words.push(format!("--{name}"));
                words.extend(value);
            }
        }
        words
    }
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;
    use crate::cli::{Command, parse};

    #[test]
    fn every_option_is_written() {
        let written: Vec<_> = Options::default()
            .all_arguments()
            .iter()
            .map(|(name, _)| *name)
            .collect();
        let command = Options::command();
        let declared: Vec<_> = command
            .get_arguments()
            .filter_map(|argument| argument.get_long())
            .collect();
        assert_eq!(written, declared);
    }

    #[test]
    fn written_options_are_the_ones_that_were_read() {
        let line = "a.glb --method classic --radius 1.5% --join --joints off --base-color 0.1,0.2,0.3 \
            --colored-edges on --atlas 4x2 --compare flat --split 0.25 --orbit -30,-19.5 --up z --exposure -1";
        let words: Vec<_> = line.split_whitespace().collect();
        let command = parse(["bevel", "render", "-o", "a.png"].iter().chain(&words));
        let Ok(Command::Render(render)) = command else {
            panic!("the line should parse");
        };
        assert_eq!(render.options.arguments(&Options::default()), words);
    }
}
