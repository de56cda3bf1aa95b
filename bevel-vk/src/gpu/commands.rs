//! Recording and submitting commands.

use std::ops::Range;
use std::sync::Arc;

use ash::vk::{self, AccessFlags2 as Access, ImageLayout as Layout, PipelineStageFlags2 as Stage};

use super::device::Handover;
use super::garbage::Garbage;
use super::image::extent;
use super::{Buffer, Gpu, ImageRef, PipelineLayout, Result};

/// What the GPU does with a resource, which settles the barriers around it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Use {
    Color,
    Depth,
    Sampled,
    CopySource,
    CopyTarget,
    /// A buffer of vertices, indices or shader data.
    DrawInput,
    HostRead,
    #[cfg(feature = "viewer")]
    Present,
}

impl Use {
    fn scope(self) -> (Stage, Access, Layout) {
        match self {
            Self::Color => (
                Stage::COLOR_ATTACHMENT_OUTPUT,
                Access::COLOR_ATTACHMENT_READ | Access::COLOR_ATTACHMENT_WRITE,
                Layout::COLOR_ATTACHMENT_OPTIMAL,
            ),
            Self::Depth => (
                Stage::EARLY_FRAGMENT_TESTS | Stage::LATE_FRAGMENT_TESTS,
                Access::DEPTH_STENCIL_ATTACHMENT_READ | Access::DEPTH_STENCIL_ATTACHMENT_WRITE,
                Layout::DEPTH_STENCIL_ATTACHMENT_OPTIMAL,
            ),
            Self::Sampled => (
                Stage::FRAGMENT_SHADER,
                Access::SHADER_READ,
                Layout::SHADER_READ_ONLY_OPTIMAL,
            ),
            Self::CopySource => (
                Stage::TRANSFER,
                Access::TRANSFER_READ,
                Layout::TRANSFER_SRC_OPTIMAL,
            ),
            Self::CopyTarget => (
                Stage::TRANSFER,
                Access::TRANSFER_WRITE,
                Layout::TRANSFER_DST_OPTIMAL,
            ),
            Self::DrawInput => (
                Stage::VERTEX_INPUT | Stage::VERTEX_SHADER | Stage::FRAGMENT_SHADER,
                Access::MEMORY_READ,
                Layout::UNDEFINED,
            ),
            Self::HostRead => (Stage::HOST, Access::HOST_READ, Layout::UNDEFINED),
            // The stage at which the swapchain's semaphores are waited for, so that barriers chain to them.
            #[cfg(feature = "viewer")]
            Self::Present => (
                Stage::COLOR_ATTACHMENT_OUTPUT,
                Access::NONE,
                Layout::PRESENT_SRC_KHR,
            ),
        }
    }
}

/// One command buffer, recorded afresh each time.
pub(crate) struct Commands {
    gpu: Arc<Gpu>,
    pool: vk::CommandPool,
    buffer: vk::CommandBuffer,
    submission: u64,
}

impl Commands {
    pub fn new(gpu: &Arc<Gpu>) -> Result<Self> {
        let info = vk::CommandPoolCreateInfo::default()
            .flags(vk::CommandPoolCreateFlags::TRANSIENT)
            .queue_family_index(gpu.adapter.queue_family);
        let mut commands = Self {
            gpu: gpu.clone(),
            // SAFETY: the device has a queue of this family.
            pool: unsafe { gpu.device.create_command_pool(&info, None) }?,
            buffer: vk::CommandBuffer::null(),
            submission: 0,
        };
        let info = vk::CommandBufferAllocateInfo::default()
            .command_pool(commands.pool)
            .command_buffer_count(1);
        // SAFETY: the pool is ours alone.
        commands.buffer = unsafe { gpu.device.allocate_command_buffers(&info) }?[0];
        Ok(commands)
    }

    /// Waits until the GPU has run what was last submitted from here.
    pub fn wait(&self) -> Result<()> {
        self.gpu.wait(self.submission)
    }

    /// Submits what `record` records. All that it names must live until this returns.
    pub fn submit(
        &mut self,
        handover: Option<Handover>,
        record: impl FnOnce(&Recorder),
    ) -> Result<()> {
        self.wait()?;
        let (device, raw) = (&self.gpu.device, self.buffer);
        let once = vk::CommandBufferBeginInfo::default()
            .flags(vk::CommandBufferUsageFlags::ONE_TIME_SUBMIT);
        // SAFETY: the last submission has finished, and `&mut self` excludes other threads.
        unsafe {
            device.reset_command_pool(self.pool, vk::CommandPoolResetFlags::empty())?;
            device.begin_command_buffer(raw, &once)?;
            record(&Recorder { device, raw });
            device.end_command_buffer(raw)?;
        }
        self.submission = self.gpu.submit(raw, handover)?;
        Ok(())
    }
}

impl Drop for Commands {
    fn drop(&mut self) {
        self.gpu.retire(Garbage::CommandPool(self.pool));
    }
}

/// The attachments of a pass. All have one size.
#[derive(Clone, Copy, Default)]
pub(crate) struct Pass {
    pub color: Option<ImageRef>,
    /// Receives the average of the samples in `color`, which are then thrown away.
    pub resolve: Option<ImageRef>,
    /// Cleared to the far plane, and kept only in a pass without colour.
    pub depth: Option<ImageRef>,
    /// Draws over what `color` holds, instead of over transparent black.
    pub load: bool,
}

/// A run of vertices in a buffer. With a stride of zero, every vertex reads the first.
#[derive(Clone, Copy)]
pub(crate) struct Stream {
    pub offset: u64,
    pub stride: u64,
}

/// A command buffer that is recording, on the one thread that may use it.
pub(crate) struct Recorder<'a> {
    pub(super) device: &'a ash::Device,
    pub(super) raw: vk::CommandBuffer,
}

impl Recorder<'_> {
    /// Orders two uses of an image, keeping its contents.
    pub fn transition(&self, image: ImageRef, from: Use, to: Use) {
        self.image_barrier(image, from.scope(), to);
    }

    /// Orders two uses of an image whose contents no longer matter, or that is new.
    pub fn recycle(&self, image: ImageRef, last: Use, to: Use) {
        let (stage, access, _) = last.scope();
        self.image_barrier(image, (stage, access, Layout::UNDEFINED), to);
    }

    fn image_barrier(&self, image: ImageRef, from: (Stage, Access, Layout), to: Use) {
        let to = to.scope();
        let barriers = [vk::ImageMemoryBarrier2::default()
            .src_stage_mask(from.0)
            .src_access_mask(from.1)
            .old_layout(from.2)
            .dst_stage_mask(to.0)
            .dst_access_mask(to.1)
            .new_layout(to.2)
            .image(image.raw)
            .subresource_range(image.range)];
        self.barrier(vk::DependencyInfo::default().image_memory_barriers(&barriers));
    }

    /// Makes the buffer copies so far visible to a later use.
    pub fn finish_copies(&self, to: Use) {
        let (from, to) = (Use::CopyTarget.scope(), to.scope());
        let barriers = [vk::MemoryBarrier2::default()
            .src_stage_mask(from.0)
            .src_access_mask(from.1)
            .dst_stage_mask(to.0)
            .dst_access_mask(to.1)];
        self.barrier(vk::DependencyInfo::default().memory_barriers(&barriers));
    }

    fn barrier(&self, info: vk::DependencyInfo) {
        // SAFETY: recording, outside a pass.
        unsafe { self.device.cmd_pipeline_barrier2(self.raw, &info) };
    }

    pub fn copy_buffer(&self, source: &Buffer, target: &Buffer, size: u64) {
        assert!(size <= source.size().min(target.size()));
        let regions = [vk::BufferCopy::default().size(size)];
        if size > 0 {
            // SAFETY: recording, and both buffers hold the range.
            unsafe { (self.device).cmd_copy_buffer(self.raw, source.raw, target.raw, &regions) };
        }
    }

    /// Copies a whole image, tightly packed, to a buffer large enough for it.
    pub fn read_image(&self, image: ImageRef, target: &Buffer) {
        let regions = [vk::BufferImageCopy::default()
            .image_subresource(image.level(0))
            .image_extent(extent(image.size).into())];
        let (device, layout) = (self.device, Layout::TRANSFER_SRC_OPTIMAL);
        // SAFETY: recording, and the region is the image's own.
        unsafe {
            device.cmd_copy_image_to_buffer(self.raw, image.raw, layout, target.raw, &regions)
        };
    }

    /// Runs `draw` inside a pass. It starts with the whole target as its scissor, and no culling.
    pub fn pass(&self, pass: Pass, draw: impl FnOnce()) {
        let Some(ImageRef { size, .. }) = pass.color.or(pass.depth) else {
            return;
        };
        let color = pass.color.map(|image| {
            let info = attachment(image, Use::Color, pass.load, pass.resolve.is_none());
            pass.resolve.map_or(info, |resolve| {
                info.resolve_mode(vk::ResolveModeFlags::AVERAGE)
                    .resolve_image_view(resolve.view)
                    .resolve_image_layout(info.image_layout)
            })
        });
        let depth = (pass.depth).map(|image| attachment(image, Use::Depth, false, color.is_none()));
        let mut info = vk::RenderingInfo::default()
            .render_area(extent(size).into())
            .layer_count(1)
            .color_attachments(color.as_slice());
        if let Some(depth) = &depth {
            info = info.depth_attachment(depth);
        }
        let viewport = vk::Viewport::default()
            .width(size[0] as f32)
            .height(size[1] as f32)
            .max_depth(1.0);
        // SAFETY: recording, and the pass that begins here ends here.
        unsafe {
            self.device.cmd_begin_rendering(self.raw, &info);
            self.device.cmd_set_viewport(self.raw, 0, &[viewport]);
            self.scissor([0, 0, size[0], size[1]]);
            self.faces(false, false);
            draw();
            self.device.cmd_end_rendering(self.raw);
        }
    }

    /// Limits drawing to a rectangle within the target.
    pub fn scissor(&self, [x, y, width, height]: [u32; 4]) {
        let rectangle = vk::Rect2D {
            offset: vk::Offset2D::default().x(x as i32).y(y as i32),
            extent: extent([width, height]),
        };
        // SAFETY: recording, and every pipeline has a dynamic scissor.
        unsafe { self.device.cmd_set_scissor(self.raw, 0, &[rectangle]) };
    }

    /// Fronts are counter-clockwise unless `mirrored`.
    pub fn faces(&self, cull_backs: bool, mirrored: bool) {
        let cull = match cull_backs {
            true => vk::CullModeFlags::BACK,
            false => vk::CullModeFlags::NONE,
        };
        let front = match mirrored {
            true => vk::FrontFace::CLOCKWISE,
            false => vk::FrontFace::COUNTER_CLOCKWISE,
        };
        // SAFETY: recording, and both states are dynamic in every pipeline.
        unsafe {
            self.device.cmd_set_cull_mode(self.raw, cull);
            self.device.cmd_set_front_face(self.raw, front);
        }
    }

    pub fn bind_pipeline(&self, pipeline: vk::Pipeline) {
        let point = vk::PipelineBindPoint::GRAPHICS;
        // SAFETY: recording.
        unsafe { self.device.cmd_bind_pipeline(self.raw, point, pipeline) };
    }

    pub fn bind_set(&self, layout: &PipelineLayout, number: u32, set: vk::DescriptorSet) {
        let (device, point) = (self.device, vk::PipelineBindPoint::GRAPHICS);
        // SAFETY: recording, and no set has dynamic offsets.
        unsafe {
            device.cmd_bind_descriptor_sets(self.raw, point, layout.raw, number, &[set], &[])
        };
    }

    pub fn push(&self, layout: &PipelineLayout, offset: u32, constants: &impl bytemuck::Pod) {
        let (stages, bytes) = (super::BOTH_STAGES, bytemuck::bytes_of(constants));
        // SAFETY: recording, and every layout has one range for these stages.
        unsafe { (self.device).cmd_push_constants(self.raw, layout.raw, stages, offset, bytes) };
    }

    /// Binds `streams[i]` as vertex binding `i`. Call it after binding a pipeline.
    pub fn bind_vertices<const N: usize>(&self, buffer: &Buffer, streams: [Stream; N]) {
        let (offsets, strides) = (streams.map(|s| s.offset), streams.map(|s| s.stride));
        let (device, buffers) = (self.device, [buffer.raw; N]);
        // SAFETY: recording, and the arrays have one length.
        unsafe {
            device.cmd_bind_vertex_buffers2(self.raw, 0, &buffers, &offsets, None, Some(&strides))
        };
    }

    pub fn bind_indices(&self, buffer: &Buffer, offset: u64, kind: vk::IndexType) {
        // SAFETY: recording.
        unsafe { (self.device).cmd_bind_index_buffer(self.raw, buffer.raw, offset, kind) };
    }

    pub fn draw(&self, vertices: Range<u32>, instances: Range<u32>) {
        let (count, copies) = (vertices.len() as u32, instances.len() as u32);
        // SAFETY: recording, in a pass. Uploads check that every stream holds every vertex.
        unsafe { (self.device).cmd_draw(self.raw, count, copies, vertices.start, instances.start) };
    }

    pub fn draw_indexed(&self, indices: Range<u32>, first_vertex: u32, instances: Range<u32>) {
        let (count, copies) = (indices.len() as u32, instances.len() as u32);
        let (device, base) = (self.device, first_vertex as i32);
        // SAFETY: recording, in a pass. Uploads check that every index is in range.
        unsafe {
            device.cmd_draw_indexed(
                self.raw,
                count,
                copies,
                indices.start,
                base,
                instances.start,
            )
        };
    }
}

/// Unless loaded, it is cleared to zero: transparent black, or the far plane.
fn attachment(
    image: ImageRef,
    usage: Use,
    load: bool,
    store: bool,
) -> vk::RenderingAttachmentInfo<'static> {
    vk::RenderingAttachmentInfo::default()
        .image_view(image.view)
        .image_layout(usage.scope().2)
        .load_op(match load {
            true => vk::AttachmentLoadOp::LOAD,
            false => vk::AttachmentLoadOp::CLEAR,
        })
        .store_op(match store {
            true => vk::AttachmentStoreOp::STORE,
            false => vk::AttachmentStoreOp::DONT_CARE,
        })
}
