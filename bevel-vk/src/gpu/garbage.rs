//! Destroying handles once the GPU has finished with them.

use ash::vk;
use gpu_allocator::vulkan::Allocation;

use super::Gpu;
use super::device::lock;

/// Something whose owner has dropped. Null handles are allowed.
pub(super) enum Garbage {
    Buffer(vk::Buffer, Allocation),
    Image(vk::Image, vk::ImageView, Allocation),
    Sampler(vk::Sampler),
    SetLayout(vk::DescriptorSetLayout),
    DescriptorPool(vk::DescriptorPool),
    PipelineLayout(vk::PipelineLayout),
    Pipeline(vk::Pipeline),
    CommandPool(vk::CommandPool),
    QueryPool(vk::QueryPool),
}

impl Gpu {
    /// Destroys `garbage` after everything submitted so far.
    pub(super) fn retire(&self, garbage: Garbage) {
        lock(&self.garbage).push((self.last_submission(), garbage));
    }

    pub(super) fn collect_garbage(&self, finished: u64) {
        let mut waiting = lock(&self.garbage);
        for (_, garbage) in waiting.extract_if(.., |(submission, _)| *submission <= finished) {
            // SAFETY: its one owner is gone, and the last work that could use it has finished.
            unsafe { self.destroy(garbage) };
        }
    }

    /// # Safety
    /// Nothing may use the handles now or later.
    unsafe fn destroy(&self, garbage: Garbage) {
        let device = &self.device;
        // SAFETY: the caller's promise.
        unsafe {
            match garbage {
                Garbage::Buffer(buffer, allocation) => {
                    device.destroy_buffer(buffer, None);
                    lock(&self.memory).free(allocation);
                }
                Garbage::Image(image, view, allocation) => {
                    device.destroy_image_view(view, None);
                    device.destroy_image(image, None);
                    lock(&self.memory).free(allocation);
                }
                Garbage::Sampler(sampler) => device.destroy_sampler(sampler, None),
                Garbage::SetLayout(layout) => device.destroy_descriptor_set_layout(layout, None),
                Garbage::DescriptorPool(pool) => device.destroy_descriptor_pool(pool, None),
                Garbage::PipelineLayout(layout) => device.destroy_pipeline_layout(layout, None),
                Garbage::Pipeline(pipeline) => device.destroy_pipeline(pipeline, None),
                Garbage::CommandPool(pool) => device.destroy_command_pool(pool, None),
                Garbage::QueryPool(pool) => device.destroy_query_pool(pool, None),
            }
        }
    }
}
