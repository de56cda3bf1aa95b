//! What must hold of any model that loads. The fuzz targets use this file too.

use bevel_vk::model::{Model, Object, Playback, Pose};

/// Panics if a model breaks a promise in its types' documentation.
pub fn check(model: &Model) {
    assert!(model.triangle_count() > 0);
    model
        .objects
        .iter()
        .for_each(|object| check_object(object, model));
    for texture in model
        .materials
        .iter()
        .flat_map(|material| material.textures())
        .flatten()
    {
        let image = &model.images[texture.image];
        assert_eq!(
            image.rgba.len(),
            image.width as usize * image.height as usize * 4
        );
        assert!(texture.uv_set < 2);
    }
    for (index, node) in model.nodes.iter().enumerate() {
        assert!(node.parent.is_none_or(|parent| parent < index));
    }
    assert!(
        model
            .instances
            .iter()
            .all(|drawn| model.objects[drawn.object].triangle_count() > 0)
    );
    assert!(
        model
            .warnings
            .iter()
            .all(|warning| !warning.contains(char::is_control))
    );

    let mut pose = Pose::rest(model);
    pose.bounds(model);
    for (animation, played) in model.animations.iter().enumerate() {
        pose.update(
            model,
            Some(Playback {
                animation,
                time: 0.4 * played.duration(),
            }),
        );
    }
}

fn check_object(object: &Object, model: &Model) {
    let count = object.positions.len();
    let mut used = vec![false; count];
    object
        .indices
        .iter()
        .for_each(|&index| used[index as usize] = true);
    assert!(used.iter().all(|&used| used), "a vertex is unused");

    let mut end = 0;
    for primitive in &object.primitives {
        assert_eq!(
            (primitive.indices.start, primitive.indices.end % 3),
            (end, 0)
        );
        assert!(primitive.material < model.materials.len());
        end = primitive.indices.end;
    }
    assert_eq!(end as usize, object.indices.len());

    let mut arrays = vec![
        (object.positions.as_flattened(), 3),
        (object.normals.as_flattened(), 3),
        (object.tangents.as_flattened(), 4),
        (object.uvs[0].as_flattened(), 2),
        (object.uvs[1].as_flattened(), 2),
        (object.colors.as_flattened(), 4),
        (object.weights.as_flattened(), 4),
        (&object.widths, 1),
        (&object.edge_strengths, 1),
        (object.side_strengths.as_flattened(), 3),
    ];
    for target in &object.morph_targets {
        arrays.extend(
            [&target.positions, &target.normals, &target.tangents]
                .map(|offsets| (offsets.as_flattened(), 3)),
        );
    }
    for (numbers, width) in arrays {
        assert!(numbers.is_empty() || numbers.len() == count * width);
        assert!(numbers.iter().all(|number| number.is_finite()));
    }
    assert_eq!(object.joints.len(), object.weights.len());
    let is_one = |sum: f32| (sum - 1.0).abs() < 1e-3;
    assert!(
        object
            .normals
            .iter()
            .all(|normal| is_one(normal.iter().map(|x| x * x).sum()))
    );
    assert!(
        object
            .weights
            .iter()
            .all(|weights| is_one(weights.iter().sum()))
    );
}
