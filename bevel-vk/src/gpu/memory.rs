//! Device memory, from gpu-allocator.

use ash::vk;
use gpu_allocator::vulkan::{
    Allocation, AllocationCreateDesc, AllocationScheme, Allocator, AllocatorCreateDesc,
};
use gpu_allocator::{AllocationSizes, MemoryLocation};

use super::device::lock;
use super::{Error, Gpu, Result};

const MEBIBYTE: u64 = 1 << 20;

pub(super) struct Memory {
    allocator: Allocator,
    used: u64,
    limit: u64,
}

impl Memory {
    pub fn new(
        instance: &ash::Instance,
        physical_device: vk::PhysicalDevice,
        device: &ash::Device,
        limit: Option<u64>,
    ) -> Result<Self> {
        let allocator = Allocator::new(&AllocatorCreateDesc {
            instance: instance.clone(),
            device: device.clone(),
            physical_device,
            debug_settings: Default::default(),
            buffer_device_address: true,
            // Drivers clear each block, so small first ones shorten the start.
            allocation_sizes: AllocationSizes::new(32 * MEBIBYTE, 8 * MEBIBYTE)
                .with_max_device_memblock_size(256 * MEBIBYTE)
                .with_max_host_memblock_size(64 * MEBIBYTE),
        })?;
        Ok(Self {
            allocator,
            used: 0,
            limit: limit.unwrap_or(u64::MAX),
        })
    }

    fn allocate(&mut self, desc: &AllocationCreateDesc) -> Result<Allocation> {
        if desc.requirements.size > self.limit.saturating_sub(self.used) {
            return Err(Error::OutOfMemory);
        }
        let allocation = self.allocator.allocate(desc)?;
        self.used += allocation.size();
        Ok(allocation)
    }

    pub fn free(&mut self, allocation: Allocation) {
        self.used -= allocation.size();
        // A failure leaves the allocation live, and it is then reported as a leak.
        let _ = self.allocator.free(allocation);
    }

    pub fn live_allocations(&self) -> impl Iterator<Item = String> + use<> {
        let allocations = self.allocator.generate_report().allocations;
        allocations.into_iter().map(|allocation| allocation.name)
    }
}

impl Gpu {
    /// The bytes that buffers and images take now.
    pub fn memory_used(&self) -> u64 {
        lock(&self.memory).used
    }

    pub(super) fn allocate(
        &self,
        name: &str,
        requirements: vk::MemoryRequirements,
        location: MemoryLocation,
        linear: bool,
    ) -> Result<Allocation> {
        let desc = AllocationCreateDesc {
            name,
            requirements,
            location,
            linear,
            allocation_scheme: AllocationScheme::GpuAllocatorManaged,
        };
        let first_try = lock(&self.memory).allocate(&desc);
        if let Err(Error::OutOfMemory) = first_try {
            // Dropped resources may be waiting for a frame in flight.
            self.wait(self.last_submission())?;
            return lock(&self.memory).allocate(&desc);
        }
        first_try
    }
}
