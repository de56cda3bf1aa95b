//! Draws a bevelled mesh with wgpu, then checks every pixel against the blend on the CPU.

mod draw;

use bevel_core::field::{self, FieldOptions, FieldView, Profile, Query, Style};
use bevel_core::{Analysis, AnalysisOptions, shapes};
use std::error::Error;

const RADIUS: f32 = 0.2;

fn main() -> Result<(), Box<dyn Error>> {
    let post = shapes::cuboid([-0.4, -0.3, -1.2], [0.1, 0.2, 1.2]);
    let shape = shapes::step().joined(&post).unshared();
    // The shape has no normals of its own, so draw it with the ones that the field assumes.
    let analysis = Analysis::new(&shape.mesh(), &AnalysisOptions::default())?;
    let normals = analysis.corner_normals();

    // The whole integration: build the field, upload it, and append the library to the shader.
    let field = field::build(&shape.mesh(), &FieldOptions::new(RADIUS))?;
    let shader = [include_str!("shader.wgsl"), shaders::FIELD.wgsl].concat();
    let scene = draw::Scene::new(&shader, &shape.positions, normals, &field.words)?;

    let view = FieldView::new(&field.words)?;
    for (number, profile) in [Profile::Soft, Profile::Round, Profile::Flat]
        .into_iter()
        .enumerate()
    {
        let [bevels, queries] =
            scene.draw(&[("radius", RADIUS.into()), ("profile", number as f64)])?;
        let style = Style {
            profile,
            ..Style::default()
        };
        let (mut bevelled, mut worst) = (0, 0.0f32);
        for ([gpu @ .., _], [position @ .., corner]) in bevels.into_iter().zip(queries) {
            if gpu == [0.0; 3] {
                continue;
            }
            let normal = normals[corner as usize];
            let cpu = view
                .blend(&Query::new(position, normal, RADIUS), &style)
                .normal;
            bevelled += u32::from(degrees(cpu, normal) > 5.0);
            worst = std::cmp::max_by(worst, degrees(cpu, gpu), f32::total_cmp);
        }
        println!(
            "{profile:?}: {bevelled} bevelled pixels, at most {worst:.4} degrees from the CPU"
        );
        assert!(bevelled > 1000 && worst < 0.1);
    }
    Ok(())
}

/// The angle between unit vectors, from their chord, which stays accurate when it is small.
fn degrees(a: [f32; 3], b: [f32; 3]) -> f32 {
    let chord = (a[0] - b[0]).hypot(a[1] - b[1]).hypot(a[2] - b[2]);
    (2.0 * (chord / 2.0).asin()).to_degrees().abs()
}
