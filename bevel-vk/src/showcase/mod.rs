//! The built-in model: a geared motor on a pallet, with no rounded edge in its mesh.

mod atlas;
mod parts;
mod solid;

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::{Mat4, Quat, Vec2, Vec3};

use crate::model::{
    Animation, BevelMaterial, Channel, Instance, Interpolation, Material, Model, Node, Object,
    Property, Texture, Transform, WornPaint,
};

const AXIS_HEIGHT: f32 = 0.66;
/// From the motor's axis to the large gear's, along x.
const GEAR_OFFSET: f32 = 0.78;
const GEAR_PLANE: f32 = 0.8;
const PINION_TEETH: usize = 9;
const GEAR_TEETH: usize = 21;

/// The materials, in the model's order.
#[derive(Clone, Copy)]
enum Finish {
    Paint,
    Enamel,
    Steel,
    Brass,
    Fastener,
    Pallet,
}

/// Builds the model. It shows every bevel material, and its one animation turns the gears.
pub fn model() -> Model {
    let motor_axis = Vec3::new(0.0, AXIS_HEIGHT, 0.0);
    let gear_axis = motor_axis + Vec3::X * GEAR_OFFSET;
    let mut model = Model {
        materials: materials(),
        images: atlas::images(),
        ..Model::default()
    };
    place(&mut model, parts::pallet(), [Mat4::IDENTITY]);
    place(
        &mut model,
        parts::motor(),
        [Mat4::from_translation(motor_axis)],
    );
    place(
        &mut model,
        parts::stand(),
        [Mat4::from_translation(gear_axis)],
    );

    // Fasteners are objects of their own, so they do not fuse with what they hold.
    let feet = [
        [-0.5, -0.38],
        [-0.5, 0.14],
        [0.5, -0.38],
        [0.5, 0.14],
        [1.11, 0.24],
        [1.11, 0.5],
    ];
    let standing =
        |[x, z]: [f32; 2]| Mat4::from_translation(Vec3::new(x, 0.1, z)) * parts::upright();
    let gland = Mat4::from_translation(motor_axis + Vec3::new(-0.27, 0.56, -0.14))
        * Mat4::from_rotation_y(-FRAC_PI_2);
    place(
        &mut model,
        parts::bolt(),
        feet.map(standing).into_iter().chain([gland]),
    );
    let on_bell = [1.0, 3.0, 5.0, 7.0].map(|eighths| {
        let offset = Vec2::from_angle(eighths * TAU / 8.0) * 0.46;
        Mat4::from_translation(motor_axis + offset.extend(0.48))
    });
    place(&mut model, parts::screw(), on_bell);

    let plane = Vec3::Z * GEAR_PLANE;
    // An odd gear has a gap opposite its first tooth, which the pinion's first tooth enters.
    let channels = vec![
        spin(
            &mut model,
            parts::pinion(),
            motor_axis + plane,
            GEAR_TEETH as i32 / 3,
        ),
        spin(
            &mut model,
            parts::gear(),
            gear_axis + plane,
            -(PINION_TEETH as i32) / 3,
        ),
    ];
    model.animations.push(Animation {
        name: "run".into(),
        channels,
    });
    model
}

fn place(model: &mut Model, object: Object, transforms: impl IntoIterator<Item = Mat4>) {
    let index = model.objects.len();
    model.objects.push(object);
    let instances = transforms.into_iter().map(|at| Instance::new(index, at));
    model.instances.extend(instances);
}

/// Adds an object that makes whole turns about z while the animation plays.
fn spin(model: &mut Model, object: Object, translation: Vec3, turns: i32) -> Channel {
    const SECONDS: f32 = 42.0;
    let node = model.nodes.len();
    model.nodes.push(Node {
        name: object.name.clone(),
        transform: Transform {
            translation,
            ..Transform::default()
        },
        ..Node::default()
    });
    model.instances.push(Instance {
        node: Some(node),
        ..Instance::new(model.objects.len(), Mat4::IDENTITY)
    });
    model.objects.push(object);
    // A key every quarter turn, since rotations are interpolated the short way.
    let keys = 4 * turns.abs();
    let shares = (0..=keys).map(|key| key as f32 / keys as f32);
    let rotation = |share: f32| Quat::from_rotation_z(share * turns as f32 * 2.0 * PI).to_array();
    Channel {
        node,
        property: Property::Rotation,
        interpolation: Interpolation::Linear,
        times: shares.clone().map(|share| share * SECONDS).collect(),
        values: shares.flat_map(rotation).collect(),
    }
}

fn materials() -> Vec<Material> {
    let plain = |name: &str, [r, g, b]: [f32; 3], metallic, roughness| Material {
        name: name.into(),
        base_color: [r, g, b, 1.0],
        metallic,
        roughness,
        ..Material::default()
    };
    let mut enamel = plain("worn enamel", [0.012, 0.12, 0.15], 0.0, 0.32);
    enamel.bevel.worn_paint = Some(WornPaint {
        wear: 0.4,
        ..WornPaint::default()
    });
    let mut fastener = plain("fastener", [0.5, 0.5, 0.52], 1.0, 0.3);
    fastener.bevel.radius_scale = 0.6;
    let pallet = Material {
        base_color_texture: Some(Texture::new(0)),
        normal_texture: Some(Texture::new(1)),
        bevel: BevelMaterial {
            colored_edges: true,
            atlas: Some(atlas::GRID),
            smoothness_from_alpha: true,
            ..BevelMaterial::default()
        },
        ..plain("pallet", [1.0; 3], 0.0, 0.6)
    };
    vec![
        plain("paint", [0.66, 0.15, 0.022], 0.8, 0.3),
        enamel,
        plain("steel", [0.56, 0.57, 0.58], 1.0, 0.3),
        plain("brass", [0.89, 0.66, 0.3], 1.0, 0.28),
        fastener,
        pallet,
    ]
}
