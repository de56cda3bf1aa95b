//! Descriptor sets: how shaders find buffers and images.

use std::ops::Range;
use std::sync::Arc;

use ash::vk;

use super::garbage::Garbage;
use super::{Buffer, Gpu, ImageRef, Result, Sampler};

/// What a binding holds, and which shader stages see it.
pub(crate) type Binding = (vk::DescriptorType, vk::ShaderStageFlags);

/// Layouts made from equal lists are interchangeable, so each user makes its own.
pub(crate) struct SetLayout {
    gpu: Arc<Gpu>,
    pub(super) raw: vk::DescriptorSetLayout,
}

impl SetLayout {
    /// Bindings are numbered in order.
    pub fn new(gpu: &Arc<Gpu>, kinds: &[Binding]) -> Result<Self> {
        let binding = |(index, &(kind, stages))| {
            vk::DescriptorSetLayoutBinding::default()
                .binding(index)
                .descriptor_type(kind)
                .descriptor_count(1)
                .stage_flags(stages)
        };
        let bindings: Vec<_> = (0..).zip(kinds).map(binding).collect();
        let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings);
        // SAFETY: the bindings have distinct numbers.
        let raw = unsafe { gpu.device.create_descriptor_set_layout(&info, None) }?;
        let gpu = gpu.clone();
        Ok(Self { gpu, raw })
    }
}

impl Drop for SetLayout {
    fn drop(&mut self) {
        self.gpu.retire(Garbage::SetLayout(self.raw));
    }
}

/// What one binding points to.
pub(crate) enum Resource<'a> {
    Buffer(&'a Buffer, Range<u64>),
    Texture(ImageRef, &'a Sampler),
}

/// A fixed number of sets with one layout.
pub(crate) struct DescriptorSets {
    layout: SetLayout,
    kinds: &'static [Binding],
    pool: vk::DescriptorPool,
    sets: Vec<vk::DescriptorSet>,
}

impl DescriptorSets {
    pub fn new(gpu: &Arc<Gpu>, kinds: &'static [Binding], count: usize) -> Result<Self> {
        // Vulkan has no empty pools.
        let count = count.max(1);
        let size = |&(ty, _)| vk::DescriptorPoolSize {
            ty,
            descriptor_count: count as u32,
        };
        let sizes: Vec<_> = kinds.iter().map(size).collect();
        let info = vk::DescriptorPoolCreateInfo::default()
            .max_sets(count as u32)
            .pool_sizes(&sizes);
        let mut sets = Self {
            layout: SetLayout::new(gpu, kinds)?,
            kinds,
            // SAFETY: no count is zero. Sizes of the same type add up.
            pool: unsafe { gpu.device.create_descriptor_pool(&info, None) }?,
            sets: Vec::new(),
        };
        let layouts = vec![sets.layout.raw; count];
        let info = vk::DescriptorSetAllocateInfo::default()
            .descriptor_pool(sets.pool)
            .set_layouts(&layouts);
        // SAFETY: the pool is ours alone, and was sized for these sets.
        sets.sets = unsafe { gpu.device.allocate_descriptor_sets(&info) }?;
        Ok(sets)
    }

    /// Points the bindings of a set that the GPU is not using at `resources`, in order.
    pub fn write<'a>(&mut self, set: usize, resources: impl IntoIterator<Item = Resource<'a>>) {
        for ((binding, &(kind, _)), resource) in (0..).zip(self.kinds).zip(resources) {
            let write = vk::WriteDescriptorSet::default()
                .dst_set(self.sets[set])
                .dst_binding(binding)
                .descriptor_type(kind);
            let (buffers, images);
            let write = match resource {
                Resource::Buffer(buffer, range) => {
                    buffers = [vk::DescriptorBufferInfo {
                        buffer: buffer.raw,
                        offset: range.start,
                        range: range.end - range.start,
                    }];
                    write.buffer_info(&buffers)
                }
                Resource::Texture(image, sampler) => {
                    images = [vk::DescriptorImageInfo {
                        sampler: sampler.raw,
                        image_view: image.view,
                        image_layout: vk::ImageLayout::SHADER_READ_ONLY_OPTIMAL,
                    }];
                    write.image_info(&images)
                }
            };
            // SAFETY: `&mut self` excludes other threads, and the resource is alive.
            unsafe { self.layout.gpu.device.update_descriptor_sets(&[write], &[]) };
        }
    }

    pub fn get(&self, set: usize) -> vk::DescriptorSet {
        self.sets[set]
    }
}

impl Drop for DescriptorSets {
    fn drop(&mut self) {
        self.layout.gpu.retire(Garbage::DescriptorPool(self.pool));
    }
}
