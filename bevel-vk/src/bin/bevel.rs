//! The `bevel` program.

fn main() -> std::process::ExitCode {
    bevel_vk::cli::main()
}
