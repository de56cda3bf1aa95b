//! Compiled pipelines, kept from one run to the next.

use std::hash::{DefaultHasher, Hasher};

use ash::vk;

use super::{Gpu, Result};

impl Gpu {
    /// The pipelines compiled so far, to save and give to [`GpuOptions`](super::GpuOptions) next time.
    pub fn pipeline_cache(&self) -> Result<Vec<u8>> {
        // SAFETY: the cache lives as long as the device, and synchronizes itself.
        let data = unsafe { self.device.get_pipeline_cache_data(self.pipeline_cache) }?;
        Ok([&checksum(&data), &data[..]].concat())
    }

    pub(super) fn create_pipeline_cache(&self, saved: &[u8]) -> Result<vk::PipelineCache> {
        let info = vk::PipelineCacheCreateInfo::default().initial_data(intact(saved));
        // SAFETY: the data is empty or as a driver wrote it, and drivers ignore each other's.
        Ok(unsafe { self.device.create_pipeline_cache(&info, None) }?)
    }
}

/// A driver need only check the header, so damage further in must never reach it.
fn intact(saved: &[u8]) -> &[u8] {
    match saved.split_first_chunk() {
        Some((sum, data)) if *sum == checksum(data) => data,
        _ => &[],
    }
}

fn checksum(data: &[u8]) -> [u8; 8] {
    let mut hasher = DefaultHasher::new();
    hasher.write(data);
    hasher.finish().to_le_bytes()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn damaged_data_never_reaches_the_driver() {
        let mut saved = [&checksum(b"pipelines"), &b"pipelines"[..]].concat();
        assert_eq!(intact(&saved), b"pipelines");
        assert!(intact(&saved[..12]).is_empty());
        saved[10] ^= 1;
        assert!(intact(&saved).is_empty());
    }
}
