//! Runs egui, and turns what it paints into the renderer's overlay.

use std::time::Instant;

use egui::epaint::{ClippedPrimitive, Primitive};
use egui::{Context, ImageData, TextureId, Ui, ViewportId};
use winit::event::WindowEvent;
use winit::window::{Theme, Window};

use crate::gpu;
use crate::render::{Overlay, OverlayDraw, OverlayVertex, Renderer};

pub(super) struct Gui {
    state: egui_winit::State,
    /// Kept between frames: a frame in which nothing on the panel changed does not run egui.
    pub overlay: Overlay,
    /// When egui must next run.
    pub due: Option<Instant>,
    /// Textures that the overlay may still use, but the next will not.
    retired: Vec<TextureId>,
}

impl Gui {
    pub fn new(window: &Window, max_texture_side: u32) -> Self {
        let context = Context::default();
        context.set_theme(egui::Theme::Dark);
        let (scale, side) = (window.scale_factor() as f32, max_texture_side as usize);
        Self {
            state: egui_winit::State::new(
                context,
                ViewportId::ROOT,
                window,
                Some(scale),
                Some(Theme::Dark),
                Some(side),
            ),
            overlay: Overlay::default(),
            due: Some(Instant::now()),
            retired: Vec::new(),
        }
    }

    pub fn handle(&mut self, window: &Window, event: &WindowEvent) {
        if self.state.on_window_event(window, event).repaint {
            self.due = Some(Instant::now());
        }
    }

    pub fn run(
        &mut self,
        window: &Window,
        renderer: &mut Renderer,
        show: impl FnMut(&mut Ui),
    ) -> gpu::Result<()> {
        let context = self.state.egui_ctx().clone();
        let mut output = context.run_ui(self.state.take_egui_input(window), show);
        self.state
            .handle_platform_output(window, output.platform_output);
        let delay = output
            .viewport_output
            .get(&ViewportId::ROOT)
            .map(|viewport| viewport.repaint_delay);
        self.due = delay.and_then(|delay| Instant::now().checked_add(delay));

        self.retired
            .drain(..)
            .for_each(|id| renderer.free_overlay_texture(key(id)));
        self.retired.extend(output.textures_delta.free.drain());
        for (id, patches) in output.textures_delta.set.drain() {
            for patch in patches {
                let ImageData::Color(image) = patch.image;
                let pixels = |pair: [usize; 2]| pair.map(|length| length as u32);
                let rgba = bytemuck::cast_slice(image.pixels());
                renderer.set_overlay_texture(
                    key(id),
                    patch.pos.map(pixels),
                    pixels(image.resolution()),
                    rgba,
                )?;
            }
        }
        self.fill_overlay(
            context.tessellate(output.shapes, output.pixels_per_point),
            output.pixels_per_point,
        );
        Ok(())
    }

    fn fill_overlay(&mut self, primitives: Vec<ClippedPrimitive>, scale: f32) {
        let Overlay {
            vertices,
            indices,
            draws,
        } = &mut self.overlay;
        vertices.clear();
        indices.clear();
        draws.clear();
        for ClippedPrimitive {
            clip_rect,
            primitive,
        } in primitives
        {
            let Primitive::Mesh(mesh) = primitive else {
                continue;
            };
            let [left, top, right, bottom] = [
                clip_rect.min.x,
                clip_rect.min.y,
                clip_rect.max.x,
                clip_rect.max.y,
            ]
            .map(|at| (at * scale).round() as u32);
            draws.push(OverlayDraw {
                texture: key(mesh.texture_id),
                clip: [
                    left,
                    top,
                    right.saturating_sub(left),
                    bottom.saturating_sub(top),
                ],
                indices: indices.len() as u32..(indices.len() + mesh.indices.len()) as u32,
                first_vertex: vertices.len() as _,
            });
            indices.extend(mesh.indices);
            vertices.extend(mesh.vertices.iter().map(|vertex| OverlayVertex {
                position: (vertex.pos * scale).into(),
                uv: vertex.uv.into(),
                color: vertex.color.to_array(),
            }));
        }
    }
}

/// The viewer makes no textures of its own, so the two kinds cannot clash.
fn key(id: TextureId) -> u64 {
    let (TextureId::Managed(key) | TextureId::User(key)) = id;
    key
}

#[cfg(test)]
mod tests {
    use egui::{Context, FontId, RawInput};

    /// Without fonts egui still runs, and draws every letter as a box.
    #[test]
    fn the_fonts_have_the_panels_letters() {
        let letters: String = ('!'..='~').chain("°×éя".chars()).collect();
        let mut found = [false; 2];
        let mut output = Context::default().run_ui(RawInput::default(), |ui| {
            found = [FontId::proportional(14.0), FontId::monospace(14.0)]
                .map(|font| ui.fonts_mut(|fonts| fonts.has_glyphs(&font, &letters)));
        });
        output.textures_delta.clear();
        assert_eq!(found, [true; 2]);
    }
}
