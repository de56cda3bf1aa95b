//! The node hierarchy, its skins, and what the default scene draws.

use glam::{Mat4, Vec3};

use super::Document;
use super::accessor::Accessor;
use super::mesh::JointUse;
use super::schema::{self, Attributes, Int, Root, check_finite};
use crate::files::error::invalid;
use crate::files::{Result, limits};
use crate::model::{Instance, Model, Node, Pose, Skin, Transform, unit_rotation};

/// Adds nodes, skins and instances. Returns where each of the file's nodes is in the model.
pub(super) fn add_scene(
    model: &mut Model,
    document: &Document,
    joint_uses: &[Option<JointUse>],
) -> Result<Vec<usize>> {
    let root = &document.root;
    let parents = parents(root)?;
    let order = parents_first(root, &parents)?;
    let mut numbers = vec![0; order.len()];
    order
        .iter()
        .enumerate()
        .for_each(|(number, &node)| numbers[node] = number);

    for &index in &order {
        let node = read_node(root, &root.nodes[index], model)
            .map_err(|cause| cause.within(format_args!("node {index}")))?;
        model.nodes.push(Node {
            parent: parents[index].map(|parent| numbers[parent]),
            ..node
        });
    }
    for (index, skin) in root.skins.iter().enumerate() {
        let skin = read_skin(document, skin, &numbers);
        model
            .skins
            .push(skin.map_err(|cause| cause.within(format_args!("skin {index}")))?);
    }
    for index in drawn_nodes(root, &order, &parents)? {
        let added = add_instances(
            model,
            document,
            &root.nodes[index],
            numbers[index],
            joint_uses,
        );
        added.map_err(|cause| cause.within(format_args!("node {index}")))?;
    }
    if root.nodes.is_empty() {
        // A library of meshes with no scene still has something to show.
        model.draw_each_object();
    }
    let pose = Pose::rest(model);
    if !pose
        .instances
        .iter()
        .chain(pose.joints.iter().flatten())
        .all(Mat4::is_finite)
    {
        invalid!("the nodes' transforms multiply to a number that is not finite");
    }
    Ok(numbers)
}

pub(super) fn parents(root: &Root) -> Result<Vec<Option<usize>>> {
    let mut parents = vec![None; root.nodes.len()];
    for (parent, node) in root.nodes.iter().enumerate() {
        for &child in &node.children {
            child
                .of(&root.nodes, "child node")
                .map_err(|cause| cause.within(format_args!("node {parent}")))?;
            if let Some(other) = parents[child.0].replace(parent) {
                invalid!(
                    "node {} is a child of both node {other} and node {parent}: nodes must form trees, with no cycle",
                    child.0
                );
            }
        }
    }
    Ok(parents)
}

/// Breadth first, with no recursion, so that any depth is safe.
pub(super) fn parents_first(root: &Root, parents: &[Option<usize>]) -> Result<Vec<usize>> {
    let mut order: Vec<_> = (0..parents.len())
        .filter(|&node| parents[node].is_none())
        .collect();
    let mut reached = vec![false; parents.len()];
    let mut next = 0;
    while let Some(&node) = order.get(next) {
        reached[node] = true;
        order.extend(root.nodes[node].children.iter().map(|child| child.0));
        next += 1;
    }
    if let Some(stranded) = reached.iter().position(|reached| !reached) {
        // Climbing from a node that hangs off a cycle ends up on the cycle.
        let on_cycle =
            std::iter::successors(Some(stranded), |&node| parents[node]).nth(parents.len());
        invalid!(
            "the nodes form a cycle: node {} is its own ancestor",
            on_cycle.unwrap_or(stranded)
        );
    }
    Ok(order)
}

/// The visible nodes of the default scene; of the first scene without a default; all of them without scenes.
fn drawn_nodes(root: &Root, order: &[usize], parents: &[Option<usize>]) -> Result<Vec<usize>> {
    let scene = match root.scene {
        Some(scene) => Some(scene.of(&root.scenes, "scene")?),
        None => root.scenes.first(),
    };
    let mut drawn: Vec<_> = parents
        .iter()
        .map(|parent| scene.is_none() && parent.is_none())
        .collect();
    for &node in scene.iter().flat_map(|scene| &scene.nodes) {
        node.of(&root.nodes, "the scene's node")?;
        drawn[node.0] = true;
    }
    for &node in order {
        let hidden = root.nodes[node]
            .extensions
            .visibility
            .as_ref()
            .is_some_and(|node| node.visible == Some(false));
        drawn[node] = !hidden && (drawn[node] || parents[node].is_some_and(|parent| drawn[parent]));
    }
    Ok((0..drawn.len()).filter(|&node| drawn[node]).collect())
}

fn transform(
    translation: Option<[f32; 3]>,
    rotation: Option<[f32; 4]>,
    scale: Option<[f32; 3]>,
) -> Transform {
    Transform {
        translation: translation.map_or(Vec3::ZERO, Vec3::from),
        rotation: unit_rotation(&rotation.unwrap_or_default()),
        scale: scale.map_or(Vec3::ONE, Vec3::from),
    }
}

fn read_node(root: &Root, node: &schema::Node, model: &Model) -> Result<Node> {
    let mut morph_weights = Vec::new();
    if let Some(mesh) = node.mesh {
        let defaults = &mesh.of(&root.meshes, "mesh")?.weights;
        morph_weights.clone_from(node.weights.as_ref().unwrap_or(defaults));
        morph_weights.resize(model.objects[mesh.0].morph_targets.len(), 0.0);
    }
    check_finite(&morph_weights)?;
    check_finite(node.rotation.as_slice().as_flattened())?;
    let transform = transform(node.translation, node.rotation, node.scale);
    // Some writers put an identity matrix beside the transform that they mean.
    let matrix = node
        .matrix
        .as_ref()
        .map(Mat4::from_cols_array)
        .filter(|matrix| *matrix != Mat4::IDENTITY);
    check_finite(matrix.unwrap_or(transform.matrix()).as_ref())?;
    Ok(Node {
        name: node.name.clone().unwrap_or_default(),
        parent: None,
        transform,
        matrix,
        morph_weights,
    })
}

fn read_skin(document: &Document, skin: &schema::Skin, numbers: &[usize]) -> Result<Skin> {
    let joints = skin
        .joints
        .iter()
        .map(|joint| joint.of(numbers, "joint node").copied())
        .collect::<Result<Vec<_>>>()?;
    let mut matrices = vec![Mat4::IDENTITY.to_cols_array(); joints.len()];
    if let Some(accessor) = skin.inverse_bind_matrices {
        let accessor = Accessor::new(document, accessor)?;
        accessor.expect_components(&[16])?;
        if accessor.count() < joints.len() {
            invalid!(
                "it has {} joints but {} inverse bind matrices",
                joints.len(),
                accessor.count()
            );
        }
        accessor.read_into(0..joints.len(), &mut matrices)?;
    }
    Ok(Skin {
        joints,
        inverse_binds: matrices.iter().map(Mat4::from_cols_array).collect(),
    })
}

fn add_instances(
    model: &mut Model,
    document: &Document,
    node: &schema::Node,
    number: usize,
    joint_uses: &[Option<JointUse>],
) -> Result<()> {
    let Some(Int(object)) = node
        .mesh
        .filter(|mesh| model.objects[mesh.0].triangle_count() > 0)
    else {
        return Ok(());
    };
    // A skin on a mesh with no joints does nothing.
    let skin = (node.skin.zip(joint_uses[object]))
        .map(|(skin, used)| fitted_skin(model, &document.root, skin, used, number))
        .transpose()?;
    let copies = match &node.extensions.instancing {
        Some(instancing) => copies(document, &instancing.attributes)?,
        None => vec![Mat4::IDENTITY],
    };
    model
        .instances
        .extend(copies.into_iter().map(|transform| Instance {
            object,
            node: Some(number),
            transform,
            skin,
        }));
    limits::INSTANCES.check(model.instances.len())
}

/// The skin that a node draws with: the file's, or a copy whose last joint is the node itself.
fn fitted_skin(
    model: &mut Model,
    root: &Root,
    skin: Int,
    used: JointUse,
    node: usize,
) -> Result<usize> {
    let named = skin.of(&model.skins[..root.skins.len()], "skin")?;
    let highest = usize::from(used.highest);
    Int(highest).of(&named.joints, "joint")?;
    if !used.partial {
        return Ok(skin.0);
    }
    let with_node = Skin {
        joints: [&named.joints[..=highest], &[node]].concat(),
        inverse_binds: [&named.inverse_binds[..=highest], &[Mat4::IDENTITY]].concat(),
    };
    model.skins.push(with_node);
    Ok(model.skins.len() - 1)
}

/// The transforms of `EXT_mesh_gpu_instancing`.
fn copies(document: &Document, attributes: &Attributes) -> Result<Vec<Mat4>> {
    fn column<const N: usize>(
        document: &Document,
        accessor: Option<&Int>,
    ) -> Result<Vec<[f32; N]>> {
        accessor.map_or(Ok(Vec::new()), |&accessor| {
            Accessor::new(document, accessor)?.read()
        })
    }
    let counts = attributes
        .values()
        .map(|&accessor| Ok(Accessor::new(document, accessor)?.count()));
    let counts = counts.collect::<Result<Vec<_>>>()?;
    let count = counts.first().copied().unwrap_or(1);
    if counts.iter().any(|&other| other != count) {
        invalid!("its instancing attributes have different counts");
    }
    let translations = column(document, attributes.get("TRANSLATION"))?;
    let rotations = column(document, attributes.get("ROTATION"))?;
    let scales = column(document, attributes.get("SCALE"))?;
    let copy = |i: usize| {
        transform(
            translations.get(i).copied(),
            rotations.get(i).copied(),
            scales.get(i).copied(),
        )
    };
    Ok((0..count).map(|i| copy(i).matrix()).collect())
}
