//! Buffers and their memory.

use std::sync::Arc;

use ash::vk;
use gpu_allocator::MemoryLocation;
use gpu_allocator::vulkan::Allocation;

use super::garbage::Garbage;
use super::{Error, Gpu, Result};

pub(crate) struct Buffer {
    gpu: Arc<Gpu>,
    pub(super) raw: vk::Buffer,
    allocation: Allocation,
    size: u64,
}

impl Buffer {
    /// In the GPU's own memory, to be filled by a copy.
    pub fn local(
        gpu: &Arc<Gpu>,
        name: &str,
        size: u64,
        usage: vk::BufferUsageFlags,
    ) -> Result<Self> {
        let usage = usage
            | vk::BufferUsageFlags::TRANSFER_DST
            | vk::BufferUsageFlags::SHADER_DEVICE_ADDRESS;
        Self::new(gpu, name, size, usage, MemoryLocation::GpuOnly)
    }

    /// Written by the CPU and copied from.
    pub fn staging(gpu: &Arc<Gpu>, name: &str, size: u64) -> Result<Self> {
        let usage = vk::BufferUsageFlags::TRANSFER_SRC;
        Self::new(gpu, name, size, usage, MemoryLocation::CpuToGpu)
    }

    /// Copied to, and read by the CPU.
    pub fn readback(gpu: &Arc<Gpu>, name: &str, size: u64) -> Result<Self> {
        let usage = vk::BufferUsageFlags::TRANSFER_DST;
        Self::new(gpu, name, size, usage, MemoryLocation::GpuToCpu)
    }

    fn new(
        gpu: &Arc<Gpu>,
        name: &str,
        size: u64,
        usage: vk::BufferUsageFlags,
        location: MemoryLocation,
    ) -> Result<Self> {
        let device = &gpu.device;
        // Vulkan has no empty buffers.
        Error::check_limit(size.max(1), gpu.adapter.max_buffer_size, || {
            format!("the buffer for \"{name}\", in bytes,")
        })?;
        let info = vk::BufferCreateInfo::default()
            .size(size.max(1))
            .usage(usage);
        // SAFETY: the buffer is new, and is bound once, to memory that meets its requirements.
        unsafe {
            let mut buffer = Self {
                gpu: gpu.clone(),
                raw: device.create_buffer(&info, None)?,
                allocation: Allocation::default(),
                size,
            };
            gpu.name(buffer.raw, name);
            let mut requirements = device.get_buffer_memory_requirements(buffer.raw);
            // Shaders read four words at a time by address.
            requirements.alignment = requirements.alignment.max(16);
            buffer.allocation = gpu.allocate(name, requirements, location, true)?;
            let memory = &buffer.allocation;
            device.bind_buffer_memory(buffer.raw, memory.memory(), memory.offset())?;
            Ok(buffer)
        }
    }

    pub fn size(&self) -> u64 {
        self.size
    }

    /// Where shaders find a local buffer.
    pub fn address(&self) -> u64 {
        let info = vk::BufferDeviceAddressInfo::default().buffer(self.raw);
        // SAFETY: a local buffer is bound to memory, and both were made to have an address.
        unsafe { self.gpu.device.get_buffer_device_address(&info) }
    }

    /// The contents of a staging or readback buffer that the GPU is not using. The memory is coherent.
    pub fn bytes(&mut self) -> &mut [u8] {
        let mapped = self.allocation.mapped_slice_mut();
        &mut mapped.expect("staging and readback buffers are mapped")[..self.size as usize]
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        let allocation = std::mem::take(&mut self.allocation);
        self.gpu.retire(Garbage::Buffer(self.raw, allocation));
    }
}
