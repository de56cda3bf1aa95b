use std::f32::consts::FRAC_1_SQRT_2;

use bevel_vk::model::{Model, Playback, Pose};
use glam::{Mat4, Vec3};
use serde_json::json;

use crate::builder::{Gltf, U8};
use crate::support::assert_near;

const QUARTER_TURN: [f32; 4] = [0.0, 0.0, FRAC_1_SQRT_2, FRAC_1_SQRT_2];

/// Where the first instance's vertex (1, 0, 0) is.
fn tip(model: &Model, time: Option<f32>) -> Vec3 {
    let pose = Pose::new(model, time.map(|time| Playback { animation: 0, time }));
    pose.positions(model, 0).nth(1).unwrap()
}

#[test]
fn transforms_compose_whatever_the_order_of_nodes() {
    let mut gltf = Gltf::triangle();
    let sheared = [1, 0, 1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 10, 1];
    gltf.json["nodes"] = json!([
        {"mesh": 0, "translation": [3, 0, 0], "rotation": QUARTER_TURN, "scale": [-2, 1, 1]},
        {"matrix": sheared, "children": [0]},
    ]);
    gltf.json["scenes"][0]["nodes"] = json!([1]);
    let model = gltf.load();
    assert_near(tip(&model, None), [3.0, -2.0, 13.0]);
    assert_near(model.bounds().min, [2.0, -2.0, 12.0]);
    assert_near(model.bounds().max, [3.0, 0.0, 13.0]);
}

#[test]
fn only_the_default_scene_is_drawn() {
    let mut gltf = Gltf::triangle();
    let hidden =
        json!({"children": [3], "extensions": {"KHR_node_visibility": {"visible": false}}});
    gltf.json["nodes"] = json!([{"mesh": 0}, {"mesh": 0}, hidden, {"mesh": 0}, {"mesh": 0}]);
    gltf.json["scenes"] = json!([{"nodes": [0]}, {"nodes": [0, 1, 2]}]);
    assert_eq!(gltf.load().triangle_count(), 1);
    gltf.json["scene"] = 1.into();
    assert_eq!(gltf.load().triangle_count(), 2);
    gltf.json
        .as_object_mut()
        .unwrap()
        .retain(|key, _| !key.starts_with("scene"));
    assert_eq!(
        gltf.load().triangle_count(),
        3,
        "no scene: every visible node"
    );
    gltf.json["nodes"] = json!([]);
    assert_eq!(gltf.load().triangle_count(), 1, "no nodes: every mesh");
}

#[test]
fn nodes_nest_to_any_depth() {
    let mut gltf = Gltf::triangle();
    let chain = (1..=50_000).map(|child| json!({"children": [child], "translation": [1, 0, 0]}));
    gltf.json["nodes"] = chain.chain([json!({"mesh": 0})]).collect();
    assert_eq!(tip(&gltf.load(), None), Vec3::X * 50_001.0);
}

pub fn instanced() -> Gltf {
    let mut gltf = Gltf::triangle();
    let attributes = json!({
        "TRANSLATION": gltf.floats(&[[0.0; 3], [0.0, 0.0, 4.0]]),
        "ROTATION": gltf.floats(&[QUARTER_TURN, [0.0, 0.0, 0.0, 1.0]]),
        "SCALE": gltf.floats(&[[3.0, 1.0, 1.0], [1.0; 3]]),
    });
    gltf.json["nodes"][0] = json!({"mesh": 0, "scale": [1, 1, 2], "extensions": {"EXT_mesh_gpu_instancing": {"attributes": attributes}}});
    gltf
}

#[test]
fn gpu_instances_lie_inside_their_node() {
    let model = instanced().load();
    assert_eq!((model.objects.len(), model.triangle_count()), (1, 2));
    assert_near(model.bounds().min, [-1.0, 0.0, 0.0]);
    assert_near(model.bounds().max, [1.0, 3.0, 8.0]);
}

#[test]
fn bounds_are_tight_around_turned_instances() {
    let mut model = Gltf::triangle().load();
    let turned = |step: usize| {
        Mat4::from_translation(Vec3::splat((step % 5) as f32 * 0.1))
            * Mat4::from_rotation_z(step as f32 * 0.3)
    };
    model.instances = (0..9)
        .map(|step| bevel_vk::model::Instance::new(0, turned(step)))
        .collect();
    let pose = Pose::rest(&model);
    assert_eq!(
        model.bounds(),
        (0..9)
            .flat_map(|instance| pose.positions(&model, instance))
            .collect()
    );
}

/// The tip is shared evenly by a joint that stays and one that is animated.
pub fn skinned() -> Gltf {
    let mut gltf = Gltf::triangle();
    gltf.primitive()["attributes"]["JOINTS_0"] = gltf
        .accessor(U8, &[[0u8, 200, 0, 0], [0, 1, 0, 0], [0; 4]])
        .into();
    gltf.attribute(
        "WEIGHTS_0",
        &[[1.0, 0.0, 0.0, 0.0], [0.25, 0.25, 0.0, 0.0], [0.0; 4]],
    );
    let binds =
        [Mat4::IDENTITY, Mat4::from_translation(-Vec3::X)].map(|matrix| matrix.to_cols_array());
    gltf.json["skins"] = json!([{"joints": [1, 2], "inverseBindMatrices": gltf.floats(&binds)}]);
    gltf.json["nodes"] = json!([
        {"mesh": 0, "skin": 0, "translation": [0, 0, 77]},
        {"scale": [10, 10, 10], "children": [2]},
        {"translation": [1, 0, 0]},
    ]);
    gltf.json["scenes"][0]["nodes"] = json!([0, 1]);
    gltf.animate(
        json!({"node": 2, "path": "translation"}),
        "LINEAR",
        &[[0.0], [2.0]],
        &[[1.0, 0.0, 0.0], [1.0, 0.0, 4.0]],
    );
    gltf
}

#[test]
fn a_skin_places_its_mesh_and_the_node_does_not() {
    let model = skinned().load();
    assert_near(model.bounds().max, [10.0, 10.0, 0.0]);
    assert_near(tip(&model, Some(1.0)), [10.0, 0.0, 10.0]);
    assert_near(
        Pose::rest(&model).typical_matrix(&model, 0).x_axis,
        [10.0, 0.0, 0.0, 0.0],
    );
}

#[test]
fn a_primitive_without_joints_stays_with_each_node_of_a_skinned_mesh() {
    let mut gltf = skinned();
    gltf.json["meshes"][0]["primitives"] =
        json!([gltf.primitive().clone(), {"attributes": {"POSITION": 0}}]);
    let second = json!({"mesh": 0, "skin": 0, "translation": [0, 5, 0]});
    gltf.json["nodes"].as_array_mut().unwrap().push(second);
    gltf.json["scenes"][0]["nodes"] = json!([0, 1, 3]);
    let model = gltf.load();
    let pose = Pose::new(
        &model,
        Some(Playback {
            animation: 0,
            time: 1.0,
        }),
    );
    for (instance, unskinned_tip) in [(0, [1.0, 0.0, 77.0]), (1, [1.0, 5.0, 0.0])] {
        let positions: Vec<_> = pose.positions(&model, instance).collect();
        assert_near(positions[1], [10.0, 0.0, 10.0]);
        assert_near(positions[4], unskinned_tip);
    }
    gltf.json["nodes"][3]["skin"] = 1.into();
    gltf.assert_refused("skin 1");
}

#[test]
fn gpu_instances_of_a_skinned_mesh_lie_inside_their_node_in_one_piece() {
    let mut gltf = skinned();
    gltf.json["meshes"][0]["primitives"] =
        json!([gltf.primitive().clone(), {"attributes": {"POSITION": 0}}]);
    let attributes = json!({
        "TRANSLATION": gltf.floats(&[[4.0, 0.0, 0.0], [0.0; 3]]),
        "SCALE": gltf.floats(&[[1.0; 3], [3.0, 1.0, 1.0]]),
    });
    let node = &mut gltf.json["nodes"][0];
    node["rotation"] = json!(QUARTER_TURN);
    node["extensions"] = json!({"EXT_mesh_gpu_instancing": {"attributes": attributes}});
    let positions = |gltf: &Gltf, instance| {
        let model = gltf.load();
        Vec::from_iter(Pose::rest(&model).positions(&model, instance))
    };
    // The node's x is the world's y.
    assert_near(positions(&gltf, 0)[4], [0.0, 5.0, 77.0]);
    assert_near(positions(&gltf, 0)[1], [10.0, 4.0, 0.0]);
    assert_near(positions(&gltf, 1)[4], [0.0, 3.0, 77.0]);
    assert_near(positions(&gltf, 1)[2], [0.0, 30.0, 0.0]);

    gltf.json["nodes"][0]["scale"] = json!([0, 0, 0]);
    assert_near(positions(&gltf, 0)[1], [14.0, 0.0, 0.0]);
}

#[test]
fn the_node_of_a_skinned_mesh_decides_its_winding() {
    for signs in 0..8 {
        let [node, joints, copy] = [1, 2, 4].map(|bit| if signs & bit == 0 { 1.0 } else { -1.0 });
        let mut gltf = skinned();
        let attributes = json!({"SCALE": gltf.floats(&[[copy, 1.0, 1.0]])});
        let nodes = &mut gltf.json["nodes"];
        nodes[0]["extensions"] = json!({"EXT_mesh_gpu_instancing": {"attributes": attributes}});
        nodes[0]["scale"] = json!([1, node, 1]);
        nodes[1]["scale"] = json!([1, 1, joints]);
        let model = gltf.load();
        let mirrored = Pose::rest(&model).is_mirrored(&model, 0);
        assert_eq!(mirrored, node * copy < 0.0, "{node} {joints} {copy}");
    }
}

#[test]
fn the_four_strongest_of_more_joints_are_kept() {
    let mut gltf = Gltf::triangle();
    for (set, joints, weights) in [
        (0, [0u8, 1, 2, 3], [0.05, 0.3, 0.05, 0.1]),
        (1, [4, 5, 6, 7], [0.25, 0.15, 0.05, 0.05]),
    ] {
        gltf.primitive()["attributes"][format!("JOINTS_{set}")] =
            gltf.accessor(U8, &[joints; 3]).into();
        gltf.attribute(&format!("WEIGHTS_{set}"), &[weights; 3]);
    }
    let found = &gltf.load().objects[0];
    assert_eq!(found.joints[0], [1, 4, 5, 3]);
    assert_near(found.weights[0], [0.375, 0.3125, 0.1875, 0.125]);
}

pub fn morphed() -> Gltf {
    let mut gltf = Gltf::triangle();
    gltf.primitive()["targets"] = json!([{"POSITION": gltf.floats(&[[0.0, 4.0, 0.0]; 3])}, {"POSITION": gltf.floats(&[[0.0, 0.0, 4.0]; 3])}]);
    gltf.json["meshes"][0]["weights"] = json!([0.5, 0]);
    gltf.animate(
        json!({"node": 0, "path": "weights"}),
        "LINEAR",
        &[[0.0], [1.0]],
        &[[0.0], [0.0], [0.5], [1.0]],
    );
    gltf
}

#[test]
fn morph_weights_come_from_the_animation_then_the_node_then_the_mesh() {
    let mut gltf = morphed();
    assert_near(gltf.load().bounds().max, [1.0, 3.0, 0.0]);
    gltf.json["nodes"][0]["weights"] = json!([0, 0.25]);
    assert_near(tip(&gltf.load(), None), [1.0, 0.0, 1.0]);
    assert_near(tip(&gltf.load(), Some(0.5)), [1.0, 1.0, 2.0]);
}

fn animated<const N: usize>(path: &str, interpolation: &str, values: &[[f32; N]]) -> Model {
    let mut gltf = Gltf::triangle();
    gltf.animate(
        json!({"node": 0, "path": path}),
        interpolation,
        &[[1.0], [3.0]],
        values,
    );
    gltf.load()
}

#[test]
fn steps_hold_and_so_do_the_ends() {
    let scales = [[2.0; 3], [6.0; 3]];
    let along = |model: Model| [0.0, 1.0, 1.5, 3.0, 9.0].map(|time| tip(&model, Some(time)).x);
    assert_eq!(
        along(animated("scale", "STEP", &scales)),
        [2.0, 2.0, 2.0, 6.0, 6.0]
    );
    assert_eq!(
        along(animated("scale", "LINEAR", &scales)),
        [2.0, 2.0, 3.0, 6.0, 6.0]
    );
    assert_eq!(
        animated("scale", "STEP", &scales).animations[0].duration(),
        3.0
    );
}

#[test]
fn rotations_turn_evenly_by_the_short_way() {
    let model = animated(
        "rotation",
        "LINEAR",
        &[[0.0, 0.0, 0.0, 1.0], QUARTER_TURN.map(|x| -x)],
    );
    let (sin, cos) = 22.5f32.to_radians().sin_cos();
    assert_near(tip(&model, Some(1.5)), [cos, sin, 0.0]);
}

#[test]
fn a_cubic_spline_follows_its_tangents() {
    // A spline through z = t^3, with its slopes, is that curve. The outer tangents play no part.
    let model = animated(
        "translation",
        "CUBICSPLINE",
        &[99.0, 1.0, 3.0, 27.0, 27.0, 99.0].map(|z| [0.0, 0.0, z]),
    );
    assert_near(
        [0.0, 1.5, 2.0, 4.0].map(|time| tip(&model, Some(time)).z),
        [1.0, 3.375, 8.0, 27.0],
    );
}

#[test]
fn a_node_with_a_matrix_still_animates() {
    let mut gltf = Gltf::triangle();
    let matrix =
        Mat4::from_translation(Vec3::Z) * Mat4::from_rotation_z(std::f32::consts::FRAC_PI_2);
    gltf.json["nodes"][0]["matrix"] = json!(matrix.to_cols_array());
    gltf.animate(
        json!({"node": 0, "path": "scale"}),
        "STEP",
        &[[0.0]],
        &[[3.0; 3]],
    );
    assert_near(tip(&gltf.load(), None), [0.0, 1.0, 1.0]);
    assert_near(tip(&gltf.load(), Some(0.0)), [0.0, 3.0, 1.0]);
}

#[test]
fn a_pose_returns_to_rest() {
    let model = morphed().load();
    let mut pose = Pose::new(
        &model,
        Some(Playback {
            animation: 0,
            time: 1.0,
        }),
    );
    assert_ne!(pose, Pose::rest(&model));
    pose.update(&model, None);
    assert_eq!(pose, Pose::rest(&model));
}
