//! Data that changes every frame.

use std::sync::Arc;

use ash::vk;
use bytemuck::Pod;

use crate::gpu::{Buffer, Error, Gpu, Recorder, Resource, Result};

/// A buffer that the CPU refills for each frame. Shaders read a copy in the GPU's own memory, since
/// many cards would otherwise fetch every read across the bus. It only ever grows.
pub struct Streamed {
    name: &'static str,
    usage: vk::BufferUsageFlags,
    staging: Buffer,
    pub local: Buffer,
    used: u64,
}

impl Streamed {
    const LEAST_BYTES: u64 = 1024;

    pub fn new(gpu: &Arc<Gpu>, name: &'static str, usage: vk::BufferUsageFlags) -> Result<Self> {
        Self::with_capacity(gpu, name, usage, Self::LEAST_BYTES)
    }

    fn with_capacity(
        gpu: &Arc<Gpu>,
        name: &'static str,
        usage: vk::BufferUsageFlags,
        bytes: u64,
    ) -> Result<Self> {
        Ok(Self {
            name,
            usage,
            staging: Buffer::staging(gpu, name, bytes)?,
            local: Buffer::local(gpu, name, bytes, usage)?,
            used: 0,
        })
    }

    /// Replaces the contents, once the frame that last used them has finished.
    pub fn fill<'a, T: Pod>(
        &mut self,
        gpu: &Arc<Gpu>,
        items: impl ExactSizeIterator<Item = &'a T>,
    ) -> Result<()> {
        let bytes = (items.len() * size_of::<T>()) as u64;
        if self.usage.contains(vk::BufferUsageFlags::STORAGE_BUFFER) {
            let limit = gpu.limits().max_storage_buffer_range;
            let what = || format!("one frame's data for {}, in bytes,", self.name);
            Error::check_limit(bytes.max(1), limit, what)?;
        }
        if bytes > self.staging.size() {
            *self = Self::with_capacity(gpu, self.name, self.usage, bytes.next_power_of_two())?;
        }
        for (place, item) in self
            .staging
            .bytes()
            .chunks_exact_mut(size_of::<T>())
            .zip(items)
        {
            place.copy_from_slice(bytemuck::bytes_of(item));
        }
        self.used = bytes;
        Ok(())
    }

    pub fn copy(&self, recorder: &Recorder) {
        recorder.copy_buffer(&self.staging, &self.local, self.used);
    }

    pub fn resource(&self) -> Resource<'_> {
        Resource::Buffer(&self.local, 0..self.used.max(Self::LEAST_BYTES))
    }
}
