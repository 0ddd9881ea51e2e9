//! Compiles `frontend`, splits off its lazy screens and writes the JavaScript glue.

use anyhow::{Context, Result, anyhow, ensure};
use std::{collections::BTreeMap, env, fs, path::Path, path::PathBuf, process::Command};
use wasm_bindgen_cli_support::Bindgen;
use wasm_split_cli_support::{Options, transform};

const TARGET: &str = "wasm32-unknown-unknown";
/// The module name that Leptos compiles into every `#[lazy]` function.
const SPLIT_LOADER: &str = "./__wasm_split.______________________.js";

const FETCH_FROM_THE_PACK: &str = "import { fetchWasm as fetch } from \"./pack.js\";\n";

/// Each lazy function, and the files that it fetches.
pub type Chunks = BTreeMap<String, Vec<String>>;

pub fn build(root: &Path, out: &Path, profile: &str, site: &Path) -> Result<Chunks> {
    require_target()?;
    let linked = fs::read(compile(root, out, profile)?)?;

    let main = out.join("main.wasm");
    let mut options = Options::new(&linked);
    options.output_dir = site;
    options.main_out_path = &main;
    options.link_name = SPLIT_LOADER;
    options.main_module = "./emberclock.js";
    let split = transform(options).map_err(|error| anyhow!("splitting the wasm: {error:?}"))?;

    if profile == "wasm" {
        strip_chunks(site)?;
    }
    Bindgen::new()
        .input_path(&main)
        .out_name("emberclock")
        .web(true)?
        .omit_default_module_path(false)
        .keep_lld_exports(true)
        .demangle(false)
        .remove_name_section(profile == "wasm")
        .remove_producers_section(true)
        .generate(site)?;
    let loader = site.join(SPLIT_LOADER);
    fs::write(&loader, FETCH_FROM_THE_PACK.to_string() + &fs::read_to_string(&loader)?)?;
    let files = |names: Vec<String>| names.into_iter().map(|name| name + ".wasm").collect();
    Ok(split.prefetch_map.into_iter().map(|(lazy, names)| (lazy, files(names))).collect())
}

/// The splitter keeps every function's name and the linker's padding, which together are half of a chunk.
fn strip_chunks(site: &Path) -> Result<()> {
    let mut config = walrus::ModuleConfig::new();
    config.generate_name_section(false).generate_producers_section(false);
    for chunk in crate::sorted_files(site)?.iter().filter(|path| path.extension().is_some_and(|kind| kind == "wasm")) {
        config.parse_file(chunk)?.emit_wasm_file(chunk)?;
    }
    Ok(())
}

fn require_target() -> Result<()> {
    let printed = Command::new(env::var("RUSTC")?).args(["--print", "target-libdir", "--target", TARGET]).output()?;
    ensure!(
        Path::new(String::from_utf8_lossy(&printed.stdout).trim()).is_dir(),
        "Rust's {TARGET} target is missing. Run: rustup target add {TARGET}"
    );
    Ok(())
}

fn compile(root: &Path, out: &Path, profile: &str) -> Result<PathBuf> {
    // OUT_DIR is TARGET/PROFILE/build/PACKAGE/out. The outer cargo holds the lock on TARGET/PROFILE.
    let target_dir = out.ancestors().nth(4).context("OUT_DIR is too shallow")?.join("front");
    let erased = env::var_os("CARGO_CFG_ERASE_COMPONENTS").is_some();
    let status = Command::new(env::var("CARGO")?)
        .current_dir(root)
        .args(["rustc", "--locked", "--package", "frontend", "--target", TARGET, "--profile", profile])
        .arg("--target-dir")
        .arg(&target_dir)
        .args(["--", "-Clink-arg=--emit-relocs"])
        .env("CARGO_ENCODED_RUSTFLAGS", if erased { "--cfg=erase_components" } else { "" })
        .env_remove("RUSTC_WORKSPACE_WRAPPER")
        .status()?;
    ensure!(status.success(), "the wasm build failed");
    Ok(target_dir.join(TARGET).join(profile).join("frontend.wasm"))
}
