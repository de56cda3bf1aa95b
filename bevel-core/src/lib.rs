//! Rounded-looking edges for sharp meshes.

#![no_std]
