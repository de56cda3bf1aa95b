//! Model files and pictures. But for `samples`, every test writes its own files.
#![cfg(feature = "files")]

mod samples;
