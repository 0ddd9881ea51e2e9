//! Compresses the site's files and writes the table that `http/assets.rs` includes.

use crate::sorted_files;
use anyhow::Result;
use flate2::{Compression, write::GzEncoder};
use sha2::{Digest, Sha256};
use std::{fmt::Write as _, fs, io::Write as _, path::Path};

pub fn write_table(site: &Path, out: &Path, squeeze: bool) -> Result<()> {
    let mut digest = Sha256::new();
    let mut rows = String::new();
    for path in sorted_files(site)? {
        let name = path.strip_prefix(site)?.display().to_string();
        let bytes = fs::read(&path)?;
        digest.update(&name);
        digest.update(&bytes);

        let path = path.display();
        let (gzip, brotli) = (format!("{path}.gz"), format!("{path}.br"));
        let mut encoder = GzEncoder::new(fs::File::create(&gzip)?, Compression::new(if squeeze { 9 } else { 1 }));
        encoder.write_all(&bytes)?;
        encoder.finish()?;
        brotli::CompressorWriter::new(fs::File::create(&brotli)?, 4096, if squeeze { 11 } else { 0 }, 22)
            .write_all(&bytes)?;

        let plain = path.to_string();
        writeln!(
            rows,
            "Asset {{ name: {name:?}, plain: include_bytes!({plain:?}), \
             gzip: include_bytes!({gzip:?}), brotli: include_bytes!({brotli:?}) }},"
        )?;
    }
    let hash: String = digest.finalize()[..6].iter().map(|byte| format!("{byte:02x}")).collect();
    let table = format!("pub const BUILD: &str = {hash:?};\nstatic ASSETS: &[Asset] = &[\n{rows}];\n");
    Ok(fs::write(out.join("assets.rs"), table)?)
}
