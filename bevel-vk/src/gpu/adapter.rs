//! Choosing a physical device, and what it can do.

use std::ffi::CStr;

use ash::vk;

use super::{Error, Result};

/// What a device is and allows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DeviceInfo {
    /// The card's name.
    pub name: String,
    /// The driver's name and version.
    pub driver: String,
    /// Whether it draws on the CPU, so that its times say nothing about GPUs.
    pub software: bool,
    /// The longest side of a picture, in pixels.
    pub max_size: u32,
    /// The MSAA sample counts it draws with, rising from 1.
    pub sample_counts: Vec<u32>,
    /// Whether it can time its work. If not, every time is zero.
    pub timestamps: bool,
}

/// A physical device that can run the renderer.
pub(super) struct Adapter {
    pub raw: vk::PhysicalDevice,
    pub info: DeviceInfo,
    pub limits: vk::PhysicalDeviceLimits,
    /// The optional features that it has and the renderer uses.
    pub features: vk::PhysicalDeviceFeatures,
    pub max_buffer_size: u64,
    pub queue_family: u32,
    pub timestamp_bits: u32,
    kind: vk::PhysicalDeviceType,
    number: usize,
}

/// Whether a device's queue family can do what the caller needs beyond drawing.
pub(super) type QueueTest<'a> = &'a dyn Fn(vk::PhysicalDevice, u32) -> bool;

impl Adapter {
    /// The best device among those that `wanted` names, by number or by part of the name.
    pub fn choose(instance: &ash::Instance, wanted: Option<&str>, test: QueueTest) -> Result<Self> {
        // SAFETY: the instance is alive.
        let devices = unsafe { instance.enumerate_physical_devices() }.unwrap_or_default();
        let found = devices.len();
        let usable: Vec<Self> = (devices.into_iter().enumerate())
            .filter_map(|(number, raw)| Self::inspect(instance, raw, number, test))
            .collect();
        if usable.is_empty() {
            return Err(Error::NoDriver(match found {
                0 => "no device was found".into(),
                _ => format!("{found} found, too old or unable to draw here"),
            }));
        }
        let label = |adapter: &Self| format!("{}: {}", adapter.number, adapter.info.name);
        let labels = usable.iter().map(label).collect();
        (usable.into_iter())
            .filter(|adapter| wanted.is_none_or(|wanted| adapter.is_called(wanted)))
            .min_by_key(|adapter| preference(adapter.kind))
            .ok_or_else(|| Error::NoSuchDevice {
                wanted: wanted.unwrap_or_default().into(),
                usable: labels,
            })
    }

    /// One digit is a device's number; more are part of a name, as in "4090".
    fn is_called(&self, wanted: &str) -> bool {
        match wanted.parse::<usize>() {
            Ok(number) if wanted.len() == 1 => number == self.number,
            _ => (self.info.name.to_lowercase()).contains(&wanted.to_lowercase()),
        }
    }

    fn inspect(
        instance: &ash::Instance,
        raw: vk::PhysicalDevice,
        number: usize,
        test: QueueTest,
    ) -> Option<Self> {
        // SAFETY: `raw` came from this instance.
        let (properties, features, families) = unsafe {
            (
                instance.get_physical_device_properties(raw),
                instance.get_physical_device_features(raw),
                instance.get_physical_device_queue_family_properties(raw),
            )
        };
        if properties.api_version < vk::API_VERSION_1_3 {
            return None;
        }
        let (queue_family, family) = (0..).zip(families).find(|(index, family)| {
            family.queue_flags.contains(vk::QueueFlags::GRAPHICS) && test(raw, *index)
        })?;
        let (driver, max_buffer_size) = newer_properties(instance, raw);
        let limits = properties.limits;
        let sides = [
            limits.max_image_dimension2_d,
            limits.max_framebuffer_width,
            limits.max_framebuffer_height,
        ];
        let info = DeviceInfo {
            name: text(properties.device_name_as_c_str().ok()),
            driver,
            software: properties.device_type == vk::PhysicalDeviceType::CPU,
            max_size: sides.into_iter().fold(u32::MAX, u32::min),
            sample_counts: sample_counts(
                limits.framebuffer_color_sample_counts & limits.framebuffer_depth_sample_counts,
            ),
            timestamps: family.timestamp_valid_bits > 0,
        };
        Some(Self {
            raw,
            info,
            limits,
            features: vk::PhysicalDeviceFeatures {
                sampler_anisotropy: features.sampler_anisotropy,
                fill_mode_non_solid: features.fill_mode_non_solid,
                full_draw_index_uint32: features.full_draw_index_uint32,
                ..Default::default()
            },
            max_buffer_size,
            queue_family,
            timestamp_bits: family.timestamp_valid_bits,
            kind: properties.device_type,
            number,
        })
    }
}

fn preference(kind: vk::PhysicalDeviceType) -> u32 {
    match kind {
        vk::PhysicalDeviceType::DISCRETE_GPU => 0,
        vk::PhysicalDeviceType::INTEGRATED_GPU => 1,
        vk::PhysicalDeviceType::CPU => 3,
        _ => 2,
    }
}

pub(super) fn sample_counts(flags: vk::SampleCountFlags) -> Vec<u32> {
    let counts = (0..7).map(|bit| 1 << bit);
    counts.filter(|count| flags.as_raw() & count != 0).collect()
}

/// The driver's name and version, and the size of the largest buffer.
fn newer_properties(instance: &ash::Instance, raw: vk::PhysicalDevice) -> (String, u64) {
    let mut driver = vk::PhysicalDeviceDriverProperties::default();
    let mut buffers = vk::PhysicalDeviceMaintenance4Properties::default();
    let mut properties = vk::PhysicalDeviceProperties2::default()
        .push_next(&mut driver)
        .push_next(&mut buffers);
    // SAFETY: the device has Vulkan 1.3, where this query and these structures are core.
    unsafe { instance.get_physical_device_properties2(raw, &mut properties) };
    let words = [driver.driver_name_as_c_str(), driver.driver_info_as_c_str()];
    (
        words.map(|name| text(name.ok())).join(" "),
        buffers.max_buffer_size,
    )
}

fn text(name: Option<&CStr>) -> String {
    name.unwrap_or_default().to_string_lossy().into_owned()
}
