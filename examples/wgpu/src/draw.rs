//! Ordinary wgpu, standing in for an engine: one mesh, one storage buffer, two float targets.

use bytemuck::cast_slice;
use wgpu::util::{BufferInitDescriptor, DeviceExt};
use wgpu::*;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const SIZE: u32 = 256;
const COLOR: TextureFormat = TextureFormat::Rgba32Float;
const DEPTH: TextureFormat = TextureFormat::Depth32Float;

pub struct Scene {
    device: Device,
    queue: Queue,
    shader: ShaderModule,
    attributes: [Buffer; 2],
    vertices: u32,
    field: Buffer,
}

impl Scene {
    pub fn new(
        shader: &str,
        positions: &[[f32; 3]],
        normals: &[[f32; 3]],
        field: &[u32],
    ) -> Result<Self> {
        let adapter = pollster::block_on(Instance::default().request_adapter(&Default::default()))?;
        println!("{}", adapter.get_info().name);
        let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
        let buffer = |contents, usage| {
            device.create_buffer_init(&BufferInitDescriptor {
                label: None,
                contents,
                usage,
            })
        };
        Ok(Self {
            shader: device.create_shader_module(ShaderModuleDescriptor {
                label: None,
                source: ShaderSource::Wgsl(shader.into()),
            }),
            attributes: [positions, normals]
                .map(|values| buffer(cast_slice(values), BufferUsages::VERTEX)),
            vertices: positions.len() as u32,
            field: buffer(cast_slice(field), BufferUsages::STORAGE),
            device,
            queue,
        })
    }

    /// Draws with these values for the shader's overrides, and reads both targets back.
    pub fn draw(&self, constants: &[(&str, f64)]) -> Result<[Vec<[f32; 4]>; 2]> {
        let pipeline = self.pipeline(constants);
        let bindings = self.device.create_bind_group(&BindGroupDescriptor {
            label: None,
            layout: &pipeline.get_bind_group_layout(0),
            entries: &[BindGroupEntry {
                binding: 0,
                resource: self.field.as_entire_binding(),
            }],
        });
        let views = [COLOR, COLOR, DEPTH].map(|format| self.target(format));
        let color = |view| {
            Some(RenderPassColorAttachment {
                view,
                depth_slice: None,
                resolve_target: None,
                ops: Operations::default(),
            })
        };

        let mut encoder = self.device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_render_pass(&RenderPassDescriptor {
            color_attachments: &[color(&views[0]), color(&views[1])],
            depth_stencil_attachment: Some(RenderPassDepthStencilAttachment {
                view: &views[2],
                depth_ops: Some(Operations {
                    load: LoadOp::Clear(1.0),
                    store: StoreOp::Discard,
                }),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(0, &bindings, &[]);
        pass.set_vertex_buffer(0, self.attributes[0].slice(..));
        pass.set_vertex_buffer(1, self.attributes[1].slice(..));
        pass.draw(0..self.vertices, 0..1);
        drop(pass);
        self.queue.submit([encoder.finish()]);
        Ok([
            self.read(views[0].texture())?,
            self.read(views[1].texture())?,
        ])
    }

    fn pipeline(&self, constants: &[(&str, f64)]) -> RenderPipeline {
        let layout = |attributes| {
            Some(VertexBufferLayout {
                array_stride: 12,
                step_mode: VertexStepMode::Vertex,
                attributes,
            })
        };
        let compilation_options = PipelineCompilationOptions {
            constants,
            ..Default::default()
        };
        self.device
            .create_render_pipeline(&RenderPipelineDescriptor {
                label: None,
                layout: None,
                vertex: VertexState {
                    module: &self.shader,
                    entry_point: None,
                    compilation_options: compilation_options.clone(),
                    buffers: &[
                        layout(&vertex_attr_array![0 => Float32x3]),
                        layout(&vertex_attr_array![1 => Float32x3]),
                    ],
                },
                fragment: Some(FragmentState {
                    module: &self.shader,
                    entry_point: None,
                    compilation_options,
                    targets: &[Some(COLOR.into()), Some(COLOR.into())],
                }),
                depth_stencil: Some(DepthStencilState {
                    format: DEPTH,
                    depth_write_enabled: Some(true),
                    depth_compare: Some(CompareFunction::Less),
                    stencil: Default::default(),
                    bias: Default::default(),
                }),
                primitive: Default::default(),
                multisample: Default::default(),
                multiview_mask: None,
                cache: None,
            })
    }

    fn target(&self, format: TextureFormat) -> TextureView {
        let texture = self.device.create_texture(&TextureDescriptor {
            label: None,
            size: Extent3d {
                width: SIZE,
                height: SIZE,
                depth_or_array_layers: 1,
            },
            mip_level_count: 1,
            sample_count: 1,
            dimension: TextureDimension::D2,
            format,
            usage: TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        texture.create_view(&Default::default())
    }

    fn read(&self, texture: &Texture) -> Result<Vec<[f32; 4]>> {
        let buffer = self.device.create_buffer(&BufferDescriptor {
            label: None,
            size: (16 * SIZE * SIZE).into(),
            usage: BufferUsages::COPY_DST | BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let layout = TexelCopyBufferLayout {
            bytes_per_row: Some(16 * SIZE),
            ..Default::default()
        };
        let mut encoder = self.device.create_command_encoder(&Default::default());
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            TexelCopyBufferInfo {
                buffer: &buffer,
                layout,
            },
            texture.size(),
        );
        self.queue.submit([encoder.finish()]);
        buffer.map_async(MapMode::Read, .., |mapped| {
            mapped.expect("the buffer is mappable")
        });
        self.device.poll(PollType::wait_indefinitely())?;
        Ok(cast_slice(&buffer.get_mapped_range(..)?).to_vec())
    }
}
