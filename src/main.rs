fn main() -> std::process::ExitCode {
    qiju::cli::run()
}
