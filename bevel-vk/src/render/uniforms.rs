//! A frame's camera, lights and style, as the shaders read them.

use glam::{DAffine3, DMat3, DVec3, Vec3, Vec4};

use super::Frame;
use super::camera::Viewpoint;
use super::environment::{self, Key};
use super::placement::Sphere;
use super::shader_data::{FrameData, Rows, rows};
use super::variant::Encoding;

/// `scene` holds everything that is drawn.
pub fn frame_data(
    frame: &Frame,
    viewpoint: &Viewpoint,
    scene: Sphere,
    key: Key,
    encoding: Encoding,
) -> FrameData {
    let (style, lighting) = (frame.settings.style, frame.settings.lighting);
    let up = frame.camera.up.normalize();
    let lighting_to_view =
        viewpoint.world_to_view.matrix3 * lighting_to_world(frame, viewpoint, up);
    let key_direction = lighting_to_view * key.direction.as_dvec3();
    let (view_to_world, world_offset) = view_to_world(viewpoint, scene, encoding);
    let world_to_view = viewpoint.world_to_view.matrix3;
    let mut data = FrameData {
        projection: viewpoint.projection(scene.center, scene.radius),
        view_to_world,
        world_offset,
        view_to_lighting: rows(DAffine3::from_mat3(lighting_to_view.transpose())),
        // The sky's map keeps to the world's axes, so that its coarse texels hold still in an orbit.
        view_to_shadow: [
            view_to_shadow(scene, key_direction, world_to_view * up),
            view_to_shadow(
                scene,
                world_to_view * up,
                world_to_view * up.any_orthonormal_vector(),
            ),
        ],
        key_direction: key_direction.as_vec3().into(),
        exposure: lighting.exposure.exp2(),
        key_color: (key.color * lighting.key.max(0.0)).into(),
        shadow_span: if frame.settings.has_shadows() {
            2.0 * scene.radius
        } else {
            0.0
        },
        floor_plane: lighting.floor.map_or(Vec4::ZERO, |floor| {
            let eye_height = frame.camera.eye.dot(up) - f64::from(floor);
            (world_to_view * up).extend(eye_height).as_vec4()
        }),
        profile: style.profile as u32,
        edges: style.edges as u32,
        min_angle_cos: style.min_angle_cos(),
        joints: style.joints.into(),
        background: lighting.background as u32,
        environment_level: environment::level_of_roughest(),
        radius: frame.settings.radius.max(0.0),
        pixel_height: viewpoint.pixel_at(1.0),
        ..FrameData::default()
    };
    if frame.settings.is_benchmark() {
        set_benchmark_lights(&mut data, viewpoint);
    }
    data
}

/// In the lights' own space, y is up and z points to where the camera stands.
fn lighting_to_world(frame: &Frame, viewpoint: &Viewpoint, up: DVec3) -> DMat3 {
    let lighting = frame.settings.lighting;
    let right = match lighting.follow_camera {
        true => viewpoint.world_to_view.matrix3.row(0),
        false => DVec3::X,
    };
    let right = right
        .reject_from_normalized(up)
        .normalize_or(up.any_orthonormal_vector());
    let turn = DMat3::from_rotation_y(f64::from(lighting.rotation).to_radians());
    DMat3::from_cols(right, up, right.cross(up)) * turn
}

/// Raw positions get the eye's in two parts, the larger last. For a picture, the scene spans 0 to 1.
fn view_to_world(viewpoint: &Viewpoint, scene: Sphere, encoding: Encoding) -> (Rows, Vec4) {
    let mut to_world = viewpoint.world_to_view.inverse();
    if encoding == Encoding::Raw {
        let rounded_eye = to_world.translation.as_vec3();
        to_world.translation -= rounded_eye.as_dvec3();
        return (rows(to_world), rounded_eye.extend(0.0));
    }
    let to_unit = DAffine3::from_mat3(to_world.matrix3 * (0.5 / f64::from(scene.radius)));
    (
        rows(to_unit * DAffine3::from_translation(-scene.center.as_dvec3())),
        Vec4::splat(0.5),
    )
}

/// Looks at the scene from a light. Depth is reversed, as the camera's is.
fn view_to_shadow(scene: Sphere, to_light: DVec3, up: DVec3) -> Rows {
    let right = up
        .cross(to_light)
        .normalize_or(to_light.any_orthonormal_vector());
    let axes = DMat3::from_cols(right, to_light.cross(right), 0.5 * to_light).transpose();
    let fitted = DAffine3::from_mat3_translation(axes / f64::from(scene.radius), 0.5 * DVec3::Z);
    rows(fitted * DAffine3::from_translation(-scene.center.as_dvec3()))
}

/// The lights stand in front of the target and scale with the picture, so any model is lit alike.
fn set_benchmark_lights(data: &mut FrameData, viewpoint: &Viewpoint) {
    const POINTS: [(Vec3, Vec3); 3] = [
        (Vec3::new(2.5, 1.0, 2.0), Vec3::new(4.0, 3.4, 2.8)),
        (Vec3::new(-2.5, -1.0, 2.0), Vec3::new(1.6, 2.0, 2.8)),
        (Vec3::new(0.5, 2.5, 1.0), Vec3::new(2.0, 2.0, 2.0)),
    ];
    let (target, reach) = (Vec3::NEG_Z * viewpoint.distance, viewpoint.reach());
    data.key_direction = Vec3::new(-0.45, 0.65, 0.6).normalize().into();
    data.key_color = [0.8; 3];
    data.point_positions = POINTS.map(|(position, _)| (target + position * reach).extend(0.0));
    data.point_colors = POINTS.map(|(_, color)| (color * reach * reach).extend(0.0));
}
