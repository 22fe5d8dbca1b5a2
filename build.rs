//! Migrations and, in a release, the page are read at compile time. Cargo would not notice a new file among them.

fn main() {
    println!("cargo::rerun-if-changed=migrations");
    if std::env::var("PROFILE").is_ok_and(|profile| profile == "release") {
        println!("cargo::rerun-if-changed=src/web");
    }
}
