//! Measures the memory that each thread really holds, so that a request's limit need not rest on
//! estimates. A request works on one thread, and any that helps it has a budget of its own.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout};
use std::cell::Cell;

/// What an allocator is taken to add to each block, in rounding and book-keeping.
const OVERHEAD: usize = 8;

thread_local! {
    static HELD: Cell<isize> = const { Cell::new(0) };
}

/// The bytes that this thread has allocated, less those that it has freed. Only a difference between
/// two readings means anything. It stays 0 in a program that is not [`Metered`].
#[inline]
pub(crate) fn held() -> isize {
    HELD.get()
}

#[inline]
fn note_taken(bytes: usize) {
    HELD.set(HELD.get().wrapping_add_unsigned(bytes + OVERHEAD));
}

#[inline]
fn note_freed(bytes: usize) {
    HELD.set(HELD.get().wrapping_sub_unsigned(bytes + OVERHEAD));
}

/// An allocator that lets option `memory_limit` count what a request really holds. Without it, the
/// limit counts the solvers' own estimates of their tables.
///
/// ```
/// #[global_allocator]
/// static ALLOCATOR: quandary::Metered<std::alloc::System> = quandary::Metered(std::alloc::System);
/// ```
#[derive(Debug)]
pub struct Metered<A>(pub A);

// SAFETY: every call goes unchanged to the inner allocator, and counting does not allocate.
unsafe impl<A: GlobalAlloc> GlobalAlloc for Metered<A> {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        note_taken(layout.size());
        // SAFETY: the caller's promises are passed on.
        unsafe { self.0.alloc(layout) }
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        note_taken(layout.size());
        // SAFETY: the caller's promises are passed on.
        unsafe { self.0.alloc_zeroed(layout) }
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        note_freed(layout.size());
        note_taken(size);
        // SAFETY: the caller's promises are passed on.
        unsafe { self.0.realloc(block, layout, size) }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        note_freed(layout.size());
        // SAFETY: the caller's promises are passed on.
        unsafe { self.0.dealloc(block, layout) }
    }
}

/// CaDiCaL is C++, and allocates through `new` and `delete`. `build.rs` has the linker send those
/// calls here. They end in `malloc` and `free` as the usual ones do, so the two sorts can be mixed.
#[cfg(all(feature = "cli", target_os = "linux", target_pointer_width = "64"))]
mod cadical {
    use std::ffi::c_void;

    unsafe extern "C" {
        safe fn malloc(size: usize) -> *mut c_void;
        fn malloc_usable_size(block: *mut c_void) -> usize;
        fn free(block: *mut c_void);
    }

    #[unsafe(export_name = "__wrap__Znwm")]
    extern "C" fn new(size: usize) -> *mut c_void {
        let block = malloc(size.max(1));
        if block.is_null() {
            let layout = std::alloc::Layout::array::<u8>(size);
            std::alloc::handle_alloc_error(layout.unwrap_or(std::alloc::Layout::new::<u8>()));
        }
        // SAFETY: `malloc` has just given this block.
        super::note_taken(unsafe { malloc_usable_size(block) });
        block
    }

    #[unsafe(export_name = "__wrap__Znam")]
    extern "C" fn new_array(size: usize) -> *mut c_void {
        new(size)
    }

    #[unsafe(export_name = "__wrap__ZnwmRKSt9nothrow_t")]
    extern "C" fn new_without_throwing(size: usize, _tag: *const c_void) -> *mut c_void {
        new(size)
    }

    #[unsafe(export_name = "__wrap__ZdlPv")]
    unsafe extern "C" fn delete(block: *mut c_void) {
        if block.is_null() {
            return;
        }
        // SAFETY: C++ deletes only a live block from `new`, which came from `malloc`.
        unsafe {
            super::note_freed(malloc_usable_size(block));
            free(block);
        }
    }

    #[unsafe(export_name = "__wrap__ZdaPv")]
    unsafe extern "C" fn delete_array(block: *mut c_void) {
        // SAFETY: as for `delete`.
        unsafe { delete(block) }
    }
}
