//! The bevel shader library, and the SPIR-V of the bevel-vk renderer.

#![no_std]
