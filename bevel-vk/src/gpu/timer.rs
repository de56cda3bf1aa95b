//! GPU timestamps.

use std::sync::Arc;

use ash::vk;

use super::garbage::Garbage;
use super::{Gpu, Recorder, Result};

/// `N` timestamps in one submission. On a queue that has none, it does nothing and reads zeros.
pub(crate) struct Timer<const N: usize> {
    gpu: Arc<Gpu>,
    pool: vk::QueryPool,
}

impl<const N: usize> Timer<N> {
    pub fn new(gpu: &Arc<Gpu>) -> Result<Self> {
        let info = vk::QueryPoolCreateInfo::default()
            .query_type(vk::QueryType::TIMESTAMP)
            .query_count(N as u32);
        // SAFETY: timestamp pools need no feature.
        let pool = unsafe { gpu.device.create_query_pool(&info, None) }?;
        let gpu = gpu.clone();
        Ok(Self { gpu, pool })
    }

    /// Notes when all earlier commands have finished. Make each mark in order, outside a pass.
    pub fn mark(&self, recorder: &Recorder, mark: u32) {
        assert!((mark as usize) < N);
        if !self.gpu.info().timestamps {
            return;
        }
        let Recorder { device, raw } = *recorder;
        // SAFETY: recording on a queue with timestamps, and the query is in range and reset.
        unsafe {
            if mark == 0 {
                device.cmd_reset_query_pool(raw, self.pool, 0, N as u32);
            }
            device.cmd_write_timestamp2(
                raw,
                vk::PipelineStageFlags2::ALL_COMMANDS,
                self.pool,
                mark,
            );
        }
    }

    /// Milliseconds from the first mark to each, once their submission has finished.
    pub fn read(&self) -> Result<[f64; N]> {
        if !self.gpu.info().timestamps {
            return Ok([0.0; N]);
        }
        let mut ticks = [0u64; N];
        let flags = vk::QueryResultFlags::TYPE_64 | vk::QueryResultFlags::WAIT;
        // SAFETY: the array holds one 64-bit result for each query.
        unsafe { (self.gpu.device).get_query_pool_results(self.pool, 0, &mut ticks, flags) }?;
        let tick_ms = f64::from(self.gpu.limits().timestamp_period) * 1e-6;
        let bits = self.gpu.adapter.timestamp_bits;
        Ok(ticks.map(|tick| elapsed(ticks[0], tick, bits) as f64 * tick_ms))
    }
}

impl<const N: usize> Drop for Timer<N> {
    fn drop(&mut self) {
        self.gpu.retire(Garbage::QueryPool(self.pool));
    }
}

/// A counter may have as few as 36 bits, and then wraps about once a minute.
fn elapsed(start: u64, end: u64, bits: u32) -> u64 {
    end.wrapping_sub(start) & (u64::MAX >> (64 - bits))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_narrow_counter_may_wrap_between_marks() {
        assert_eq!(super::elapsed((1 << 36) - 5, 7, 36), 12);
        assert_eq!(super::elapsed(u64::MAX - 4, 7, 64), 12);
    }
}
