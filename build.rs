//! `sqlx::migrate!` reads its folders at compile time, and Cargo would not notice a new file in them.

fn main() {
    println!("cargo::rerun-if-changed=migrations");
}
