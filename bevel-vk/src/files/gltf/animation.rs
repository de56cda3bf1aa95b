//! Animations of nodes and morph weights.

use super::Document;
use super::accessor::Accessor;
use super::schema::{self, check_finite};
use crate::files::Result;
use crate::files::error::{invalid, quoted};
use crate::model::{
    Animation, Channel, Interpolation, Model, Node, Property, Transform, unit_rotation,
};

pub(super) fn add_animations(
    model: &mut Model,
    document: &Document,
    node_numbers: &[usize],
) -> Result<()> {
    for (number, json) in document.root.animations.iter().enumerate() {
        let read =
            |channel| read_channel(document, json, channel, &model.nodes, node_numbers).transpose();
        let channels = json.channels.iter().filter_map(read).collect::<Result<_>>();
        let channels: Vec<Channel> =
            channels.map_err(|cause| cause.within(format_args!("animation {number}")))?;
        for channel in channels
            .iter()
            .filter(|channel| channel.property != Property::MorphWeights)
        {
            split_matrix(&mut model.nodes[channel.node]);
        }
        model.animations.push(Animation {
            name: json.name.clone().unwrap_or_default(),
            channels,
        });
    }
    Ok(())
}

/// glTF forbids a matrix on an animated node, but some exporters write one, and it would hide the animation.
fn split_matrix(node: &mut Node) {
    if let Some(matrix) = node.matrix.take() {
        let (scale, rotation, translation) = matrix.to_scale_rotation_translation();
        node.transform = Transform {
            translation,
            rotation: unit_rotation(&rotation.to_array()),
            scale,
        };
    }
}

/// Nothing for a channel that moves nothing here, such as an extension's.
fn read_channel(
    document: &Document,
    animation: &schema::Animation,
    channel: &schema::Channel,
    nodes: &[Node],
    node_numbers: &[usize],
) -> Result<Option<Channel>> {
    let Some(node) = channel.target.node else {
        return Ok(None);
    };
    let node = *node.of(node_numbers, "node")?;
    let (property, width) = match (
        channel.target.path.as_str(),
        nodes[node].morph_weights.len(),
    ) {
        ("translation", _) => (Property::Translation, 3),
        ("rotation", _) => (Property::Rotation, 4),
        ("scale", _) => (Property::Scale, 3),
        ("weights", targets @ 1..) => (Property::MorphWeights, targets),
        _ => return Ok(None),
    };
    let keyframes = channel.sampler.of(&animation.samplers, "sampler")?;
    let (interpolation, items_per_key) =
        match keyframes.interpolation.as_deref().unwrap_or("LINEAR") {
            "STEP" => (Interpolation::Step, 1),
            "LINEAR" => (Interpolation::Linear, 1),
            "CUBICSPLINE" => (Interpolation::CubicSpline, 3),
            other => invalid!("{} is not an interpolation", quoted(other)),
        };

    let (input, output) = (
        Accessor::new(document, keyframes.input)?,
        Accessor::new(document, keyframes.output)?,
    );
    let (keys, numbers) = (input.count(), output.count() * output.components());
    if Some(numbers) != keys.checked_mul(items_per_key * width) {
        invalid!(
            "{keys} keyframes of {} have {numbers} numbers",
            channel.target.path
        );
    }
    let times = input.read::<1>()?.into_flattened();
    if !times.is_sorted() {
        invalid!("keyframe times go backwards");
    }
    let values = output.floats();
    check_finite(&values).map_err(|cause| output.blame(cause))?;
    Ok((keys > 0).then_some(Channel {
        node,
        property,
        interpolation,
        times,
        values,
    }))
}
