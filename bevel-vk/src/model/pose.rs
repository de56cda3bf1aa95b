//! Where everything is at one moment.

use glam::{Mat3, Mat4, Vec3};

use super::animation::unit_rotation;
use super::{Bounds, Channel, Instance, Model, Object, Property, Transform};

/// A moment in one of a model's animations.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Playback {
    /// Index into the model's animations. One that does not exist leaves the model at rest.
    pub animation: usize,
    /// Seconds. Before the first keyframe and after the last, those hold.
    pub time: f32,
}

/// A model's matrices and morph weights at one moment.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pose {
    /// From object to world, for each instance. A skinned instance's joints already lead to the
    /// world, so its node only gives the axes that its own transform is in.
    pub instances: Vec<Mat4>,
    /// For each skin, each joint's matrix from the object at rest to the world.
    pub joints: Vec<Vec<Mat4>>,
    nodes: Vec<Mat4>,
    locals: Vec<Transform>,
    weights: Vec<Vec<f32>>,
}

impl Pose {
    /// The model as its file places it, with no animation.
    pub fn rest(model: &Model) -> Self {
        Self::new(model, None)
    }

    /// The model at a moment, or at rest.
    pub fn new(model: &Model, playback: Option<Playback>) -> Self {
        let mut pose = Self::default();
        pose.update(model, playback);
        pose
    }

    /// Moves to another moment. With the same model as last time, this allocates nothing.
    pub fn update(&mut self, model: &Model, playback: Option<Playback>) {
        self.locals.clear();
        self.locals
            .extend(model.nodes.iter().map(|node| node.transform));
        self.weights.resize_with(model.nodes.len(), Vec::new);
        for (weights, node) in self.weights.iter_mut().zip(&model.nodes) {
            weights.clone_from(&node.morph_weights);
        }
        if let Some(Playback { animation, time }) = playback
            && let Some(animation) = model.animations.get(animation)
        {
            animation
                .channels
                .iter()
                .for_each(|channel| self.animate(channel, time));
        }
        self.place(model);
    }

    fn animate(&mut self, channel: &Channel, time: f32) {
        let local = &mut self.locals[channel.node];
        match channel.property {
            Property::Translation => channel.sample(time, local.translation.as_mut()),
            Property::Scale => channel.sample(time, local.scale.as_mut()),
            Property::MorphWeights => channel.sample(time, &mut self.weights[channel.node]),
            Property::Rotation => {
                let mut rotation = [0.0; 4];
                channel.sample(time, &mut rotation);
                local.rotation = unit_rotation(&rotation);
            }
        }
    }

    fn place(&mut self, model: &Model) {
        let nodes = &mut self.nodes;
        nodes.clear();
        for (node, local) in model.nodes.iter().zip(&self.locals) {
            let local = node.matrix.unwrap_or_else(|| local.matrix());
            nodes.push(node.parent.map_or(local, |parent| nodes[parent] * local));
        }
        self.joints.resize_with(model.skins.len(), Vec::new);
        for (matrices, skin) in self.joints.iter_mut().zip(&model.skins) {
            let joints = skin.joints.iter().zip(&skin.inverse_binds);
            matrices.clear();
            matrices.extend(joints.map(|(&joint, &inverse_bind)| nodes[joint] * inverse_bind));
        }
        self.instances.clear();
        self.instances.extend(
            model
                .instances
                .iter()
                .map(|instance| placed(instance, nodes)),
        );
    }

    /// The weight of each of an instance's morph targets; empty for an instance with no node.
    pub fn morph_weights(&self, model: &Model, instance: usize) -> &[f32] {
        model.instances[instance]
            .node
            .map_or(&[], |node| &self.weights[node])
    }

    /// From object to world for one vertex of an instance, through its joints if it is skinned.
    pub fn vertex_matrix(&self, model: &Model, instance: usize, vertex: usize) -> Mat4 {
        let drawn = &model.instances[instance];
        let Some(skin) = drawn.skin else {
            return self.instances[instance];
        };
        let object = &model.objects[drawn.object];
        let shares = object.joints[vertex].iter().zip(object.weights[vertex]);
        let blended: Mat4 = shares
            .map(|(&joint, weight)| self.joints[skin][joint as usize] * weight)
            .sum();
        self.instances[instance] * blended
    }

    /// One matrix from object to world that stands for a whole instance, for turning a world radius
    /// into object units. Skins often carry the unit conversion, so a skinned instance answers with
    /// its first vertex's strongest joint.
    pub fn typical_matrix(&self, model: &Model, instance: usize) -> Mat4 {
        let drawn = &model.instances[instance];
        let object = &model.objects[drawn.object];
        let joint = drawn.skin.and_then(|skin| {
            let shares = object.joints.first()?.iter().zip(object.weights.first()?);
            let (&strongest, _) = shares.max_by(|a, b| a.1.total_cmp(b.1))?;
            Some(self.joints[skin][strongest as usize])
        });
        self.instances[instance] * joint.unwrap_or(Mat4::IDENTITY)
    }

    /// Whether an instance's front faces are wound clockwise in the world. As in glTF, its node
    /// decides that even if it is skinned. Only without a node do the joints have a say.
    pub fn is_mirrored(&self, model: &Model, instance: usize) -> bool {
        let mirrors = |matrix: Mat4| Mat3::from_mat4(matrix).as_dmat3().determinant() < 0.0;
        let drawn = &model.instances[instance];
        match drawn.node.filter(|_| drawn.skin.is_some()) {
            Some(node) => mirrors(self.nodes[node]) != mirrors(drawn.transform),
            None => mirrors(self.typical_matrix(model, instance)),
        }
    }

    /// An instance's vertices in the world, morphed and skinned.
    pub fn positions<'a>(
        &'a self,
        model: &'a Model,
        instance: usize,
    ) -> impl Iterator<Item = Vec3> + 'a {
        let object = &model.objects[model.instances[instance].object];
        let weights = self.morph_weights(model, instance);
        (0..object.positions.len()).map(move |vertex| {
            let matrix = self.vertex_matrix(model, instance, vertex);
            matrix.transform_point3(morphed(object, weights, vertex))
        })
    }

    /// The tight world box around everything drawn.
    pub fn bounds(&self, model: &Model) -> Bounds {
        let mut boxes = vec![None; model.objects.len()];
        let mut bounds = Bounds::EMPTY;
        // Taking instances from both ends grows the box early, so that most of the rest are skipped.
        let count = model.instances.len();
        for index in (0..count).map(|i| if i % 2 == 0 { i / 2 } else { count - 1 - i / 2 }) {
            let instance = &model.instances[index];
            let object = &model.objects[instance.object];
            if instance.skin.is_some() || !object.morph_targets.is_empty() {
                bounds = bounds.union(self.positions(model, index).collect());
                continue;
            }
            let place = |point: Vec3| self.instances[index].transform_point3(point);
            let local = boxes[instance.object].get_or_insert_with(|| object.bounds());
            let loose: Bounds = local.corners().map(place).collect();
            if keeps_axes(&self.instances[index]) {
                bounds = bounds.union(loose);
            } else if bounds.union(loose) != bounds {
                bounds = bounds.union(
                    object
                        .positions
                        .iter()
                        .copied()
                        .map(Vec3::from)
                        .map(place)
                        .collect(),
                );
            }
        }
        bounds
    }
}

/// What takes an instance to the world, after any joints.
fn placed(instance: &Instance, nodes: &[Mat4]) -> Mat4 {
    let own = instance.transform;
    match (instance.node, instance.skin) {
        (Some(node), None) => nodes[node] * own,
        (Some(node), Some(_)) if own != Mat4::IDENTITY => {
            let node = nodes[node].as_dmat4();
            let in_world =
                (node.try_inverse()).map(|back| (node * own.as_dmat4() * back).as_mat4());
            // A node that is scaled to nothing has no axes, and must not hide a skin.
            in_world.filter(Mat4::is_finite).unwrap_or(own)
        }
        _ => own,
    }
}

/// Whether each world coordinate depends on one object coordinate at most, so that a box stays tight.
fn keeps_axes(matrix: &Mat4) -> bool {
    (0..3).all(|row| {
        matrix
            .row(row)
            .truncate()
            .cmpne(Vec3::ZERO)
            .bitmask()
            .count_ones()
            <= 1
    })
}

fn morphed(object: &Object, weights: &[f32], vertex: usize) -> Vec3 {
    let targets = object.morph_targets.iter().zip(weights);
    let offsets = targets
        .filter_map(|(target, &weight)| Some(Vec3::from(*target.positions.get(vertex)?) * weight));
    offsets.fold(Vec3::from(object.positions[vertex]), |position, offset| {
        position + offset
    })
}
