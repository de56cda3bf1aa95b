//! The logical device, its one queue, and the timeline that counts submissions.

use std::ffi::CString;
use std::mem::ManuallyDrop;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use ash::{ext, khr, vk};

use super::adapter::{Adapter, QueueTest};
use super::garbage::Garbage;
use super::instance::{Instance, lists};
use super::memory::Memory;
use super::{DeviceInfo, Messages, Result};

/// How to open a device.
#[derive(Clone, Debug, Default)]
pub struct GpuOptions {
    /// A device's number or part of its name. By default, discrete cards come first and software last.
    pub device: Option<String>,
    /// Runs under the validation layer with synchronization checks; see [`Gpu::messages`].
    pub validation: bool,
    /// The most bytes that buffers and images may take, beyond which memory counts as run out.
    pub memory_limit: Option<u64>,
    /// What [`Gpu::pipeline_cache`] returned in an earlier run. Damaged or foreign data is ignored.
    pub pipeline_cache: Vec<u8>,
}

/// An open Vulkan device, shared by everything made from it.
pub struct Gpu {
    pub(super) device: ash::Device,
    pub(super) adapter: Adapter,
    pub(super) queue: Mutex<vk::Queue>,
    pub(super) memory: ManuallyDrop<Mutex<Memory>>,
    pub(super) pipeline_cache: vk::PipelineCache,
    /// Handles to destroy, each with the submission that must finish first.
    pub(super) garbage: Mutex<Vec<(u64, Garbage)>>,
    #[cfg(feature = "viewer")]
    pub(super) presents: bool,
    timeline: vk::Semaphore,
    submitted: AtomicU64,
    debug: Option<ext::debug_utils::Device>,
    pub(super) instance: Instance,
}

/// The binary semaphores that tie a submission to a swapchain image.
#[derive(Clone, Copy)]
pub(crate) struct Handover {
    pub(super) acquired: vk::Semaphore,
    pub(super) drawn: vk::Semaphore,
}

impl Gpu {
    /// Opens a device for drawing without a window.
    pub fn new(options: &GpuOptions) -> Result<Arc<Self>> {
        let instance = Instance::new(options.validation, &[])?;
        let anywhere: QueueTest = &|_, _| true;
        let adapter = Adapter::choose(&instance.raw, options.device.as_deref(), anywhere)?;
        Self::open(instance, adapter, options, false)
    }

    pub(super) fn open(
        instance: Instance,
        adapter: Adapter,
        options: &GpuOptions,
        presents: bool,
    ) -> Result<Arc<Self>> {
        let device = create_device(&instance.raw, &adapter, presents)?;
        let memory = Memory::new(&instance.raw, adapter.raw, &device, options.memory_limit)
            // SAFETY: nothing has been made from the device.
            .inspect_err(|_| unsafe { device.destroy_device(None) })?;
        let mut gpu = Self {
            // SAFETY: the device was created with this queue.
            queue: Mutex::new(unsafe { device.get_device_queue(adapter.queue_family, 0) }),
            memory: ManuallyDrop::new(Mutex::new(memory)),
            pipeline_cache: vk::PipelineCache::null(),
            garbage: Mutex::default(),
            #[cfg(feature = "viewer")]
            presents,
            timeline: vk::Semaphore::null(),
            submitted: AtomicU64::new(0),
            debug: (instance.validates())
                .then(|| ext::debug_utils::Device::new(&instance.raw, &device)),
            device,
            adapter,
            instance,
        };
        gpu.timeline = gpu.create_semaphore(vk::SemaphoreType::TIMELINE)?;
        gpu.pipeline_cache = gpu.create_pipeline_cache(&options.pipeline_cache)?;
        Ok(Arc::new(gpu))
    }

    /// What the device is and allows.
    pub fn info(&self) -> &DeviceInfo {
        &self.adapter.info
    }

    /// Where validation messages and leaks are collected.
    pub fn messages(&self) -> Messages {
        self.instance.messages.clone()
    }

    pub(crate) fn limits(&self) -> &vk::PhysicalDeviceLimits {
        &self.adapter.limits
    }

    /// Whether optimally tiled images of `format` have all of `features`.
    pub(crate) fn supports(&self, format: vk::Format, features: vk::FormatFeatureFlags) -> bool {
        let properties = self.format_properties(format);
        properties.optimal_tiling_features.contains(features)
    }

    pub(super) fn format_properties(&self, format: vk::Format) -> vk::FormatProperties {
        let instance = &self.instance.raw;
        // SAFETY: the adapter came from this instance.
        unsafe { instance.get_physical_device_format_properties(self.adapter.raw, format) }
    }

    pub(super) fn create_semaphore(&self, kind: vk::SemaphoreType) -> Result<vk::Semaphore> {
        let mut kind = vk::SemaphoreTypeCreateInfo::default().semaphore_type(kind);
        let info = vk::SemaphoreCreateInfo::default().push_next(&mut kind);
        // SAFETY: timeline semaphores are enabled.
        Ok(unsafe { self.device.create_semaphore(&info, None) }?)
    }

    /// Names an object in validation messages and debuggers.
    pub(super) fn name(&self, handle: impl vk::Handle, name: &str) {
        if let (Some(debug), Ok(name)) = (&self.debug, CString::new(name)) {
            let info = vk::DebugUtilsObjectNameInfoEXT::default()
                .object_handle(handle)
                .object_name(&name);
            // SAFETY: the caller has just made the handle and not shared it. A lost name harms nothing.
            let _ = unsafe { debug.set_debug_utils_object_name(&info) };
        }
    }

    /// Submits recorded commands, and returns the number to [`wait`](Self::wait) for.
    pub(super) fn submit(
        &self,
        commands: vk::CommandBuffer,
        handover: Option<Handover>,
    ) -> Result<u64> {
        let at = |semaphore, stage| {
            vk::SemaphoreSubmitInfo::default()
                .semaphore(semaphore)
                .stage_mask(stage)
        };
        let queue = lock(&self.queue);
        let number = self.last_submission() + 1;
        let end = vk::PipelineStageFlags2::ALL_COMMANDS;
        let output = vk::PipelineStageFlags2::COLOR_ATTACHMENT_OUTPUT;
        let wait = handover.map(|handover| at(handover.acquired, output));
        let drawn = handover.map_or(vk::Semaphore::null(), |handover| handover.drawn);
        let signals = [at(self.timeline, end).value(number), at(drawn, end)];
        let buffers = [vk::CommandBufferSubmitInfo::default().command_buffer(commands)];
        let info = vk::SubmitInfo2::default()
            .wait_semaphore_infos(wait.as_slice())
            .command_buffer_infos(&buffers)
            .signal_semaphore_infos(&signals[..1 + usize::from(handover.is_some())]);
        // SAFETY: the queue is locked, and the commands have ended.
        unsafe { (self.device).queue_submit2(*queue, &[info], vk::Fence::null()) }?;
        self.submitted.store(number, Ordering::SeqCst);
        Ok(number)
    }

    pub(super) fn last_submission(&self) -> u64 {
        self.submitted.load(Ordering::SeqCst)
    }

    /// Waits for one submission, and destroys what only it and earlier ones still used.
    pub(super) fn wait(&self, submission: u64) -> Result<()> {
        let (semaphores, values) = ([self.timeline], [submission]);
        let info = vk::SemaphoreWaitInfo::default()
            .semaphores(&semaphores)
            .values(&values);
        // SAFETY: the timeline lives as long as the device.
        unsafe { self.device.wait_semaphores(&info, u64::MAX) }?;
        self.collect_garbage(submission);
        Ok(())
    }

    /// Waits for presentation too. A failure means a lost device, which is as idle as it will get.
    pub(super) fn wait_idle(&self) {
        let queue = lock(&self.queue);
        // SAFETY: the queue is locked.
        let _ = unsafe { self.device.queue_wait_idle(*queue) };
    }
}

impl Drop for Gpu {
    fn drop(&mut self) {
        self.wait_idle();
        self.collect_garbage(u64::MAX);
        for name in lock(&self.memory).live_allocations() {
            self.instance.messages.push(format!("leaked: {name}"));
        }
        // SAFETY: the queue is idle, every wrapper is gone, and `memory` is not used again.
        unsafe {
            ManuallyDrop::drop(&mut self.memory);
            (self.device).destroy_pipeline_cache(self.pipeline_cache, None);
            self.device.destroy_semaphore(self.timeline, None);
            self.device.destroy_device(None);
        }
    }
}

/// Nothing behind these locks is left half changed by a panic, so poison is ignored.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn create_device(
    instance: &ash::Instance,
    adapter: &Adapter,
    presents: bool,
) -> Result<ash::Device> {
    // SAFETY: the adapter came from this instance.
    let available = unsafe { instance.enumerate_device_extension_properties(adapter.raw) }?;
    let mut extensions = Vec::new();
    if presents {
        extensions.push(khr::swapchain::NAME.as_ptr());
    }
    // A device that lists this one requires it.
    let is_subset = lists(&available, khr::portability_subset::NAME);
    if is_subset {
        extensions.push(khr::portability_subset::NAME.as_ptr());
    }
    let queues = [vk::DeviceQueueCreateInfo::default()
        .queue_family_index(adapter.queue_family)
        .queue_priorities(&[1.0])];
    // Vulkan 1.3 makes all of these mandatory. Compilers turn `discard` into either of the last two.
    let mut features_1_2 = vk::PhysicalDeviceVulkan12Features::default()
        .timeline_semaphore(true)
        .buffer_device_address(true);
    let mut features_1_3 = vk::PhysicalDeviceVulkan13Features::default()
        .dynamic_rendering(true)
        .synchronization2(true)
        .maintenance4(true)
        .shader_terminate_invocation(true)
        .shader_demote_to_helper_invocation(true);
    let mut subset = vk::PhysicalDevicePortabilitySubsetFeaturesKHR::default();
    let mut info = vk::DeviceCreateInfo::default()
        .queue_create_infos(&queues)
        .enabled_extension_names(&extensions)
        .enabled_features(&adapter.features)
        .push_next(&mut features_1_2)
        .push_next(&mut features_1_3);
    if is_subset {
        // Shadow samplers and strides of zero are optional there, so all that it has is enabled.
        let mut features = vk::PhysicalDeviceFeatures2::default().push_next(&mut subset);
        // SAFETY: the device has the extension that defines this structure.
        unsafe { instance.get_physical_device_features2(adapter.raw, &mut features) };
        info = info.push_next(&mut subset);
    }
    // SAFETY: everything `info` points to lives through the call.
    Ok(unsafe { instance.create_device(adapter.raw, &info, None) }?)
}
