fn main() -> std::process::ExitCode {
    cropdesk::cli::main()
}
