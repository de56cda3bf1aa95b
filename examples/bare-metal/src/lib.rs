//! bevel-core in firmware: a static library with no std, on the C library's heap.

#![no_std]

use bevel_core::field::{self, FieldOptions, FieldView, Query, Style};
use core::alloc::{GlobalAlloc, Layout};

unsafe extern "C" {
    safe fn abort() -> !;
    fn aligned_alloc(alignment: usize, size: usize) -> *mut u8;
    fn free(memory: *mut u8);
}

struct Heap;

// SAFETY: `aligned_alloc` returns null or a block that fits the layout.
unsafe impl GlobalAlloc for Heap {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the size is a multiple of the alignment.
        unsafe { aligned_alloc(layout.align(), layout.pad_to_align().size()) }
    }

    unsafe fn dealloc(&self, memory: *mut u8, _: Layout) {
        // SAFETY: `alloc` returned it.
        unsafe { free(memory) }
    }
}

#[global_allocator]
static HEAP: Heap = Heap;

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    abort()
}

/// How far the normal of a cube's top has turned towards +x, at `x` between -1 and 1. NaN on failure.
#[unsafe(no_mangle)]
pub extern "C" fn cube_tilt(x: f32, radius: f32) -> f32 {
    tilt(x, radius).unwrap_or(f32::NAN)
}

fn tilt(x: f32, radius: f32) -> Option<f32> {
    let field = field::build(
        &bevel_core::shapes::cube().mesh(),
        &FieldOptions::new(radius),
    )
    .ok()?;
    let query = Query::new([x, 1.0, 0.0], [0.0, 1.0, 0.0], radius);
    Some(
        FieldView::new(&field.words)
            .ok()?
            .blend(&query, &Style::default())
            .normal[0],
    )
}
