//! The commands for whoever runs the server.

use crate::database::Database;
use crate::store::{Store, backup};
use crate::{LiveTables, Options, Sources, address};
use anyhow::{Context, Result};
use app::api::LinkKind;
use app::rules::engine::words::counted;
use app::table::TableId;
use std::io::BufReader;
use std::{fs::File, path::Path, path::PathBuf, sync::Arc};
use uuid::Uuid;

#[derive(Debug, clap::Subcommand)]
pub enum Chore {
    /// Save every table to one file. The server may be running.
    Backup {
        /// Where to write it.
        file: PathBuf,
    },
    /// Put a backup into an empty database. Stop the server first.
    Restore {
        /// A file that `backup` wrote.
        file: PathBuf,
        /// Delete whatever tables the database holds.
        #[arg(long)]
        replace: bool,
    },
    /// List the tables, the most recently played first.
    Tables,
    /// Print a new link that signs a table's GM in.
    Link {
        /// The table's id, as `tables` lists it.
        table: Uuid,
        /// Sign the GM's other devices out, as when the old link has got out.
        #[arg(long)]
        only: bool,
    },
}

fn tables(count: i64) -> String {
    counted(count as i32, "table", "tables")
}

impl Chore {
    pub async fn run(self, options: &Options) -> Result<String> {
        match self {
            Chore::Backup { file } => {
                Database::for_a_chore(options).await?.serve(async |address| save(address, &file).await).await
            }
            Chore::Restore { file, replace } => {
                let backup =
                    BufReader::new(File::open(&file).with_context(|| format!("can't read {}", file.display()))?);
                let restore = async |address: crate::store::Address| {
                    backup::restore(&mut address.connect().await?, backup, replace).await
                };
                Ok(format!("Restored {}.", tables(Database::open(options).await?.serve(restore).await?)))
            }
            Chore::Tables => {
                Database::for_a_chore(options)
                    .await?
                    .serve(async |address| list(&Store::open(address).await?).await)
                    .await
            }
            Chore::Link { table, only } => {
                let kind = if only { LinkKind::OnlyDevice } else { LinkKind::Device };
                let link = async |address| link(Store::open(address).await?, options, TableId(table), kind).await;
                Database::for_a_chore(options).await?.serve(link).await
            }
        }
    }
}

async fn save(address: crate::store::Address, path: &Path) -> Result<String> {
    let count = backup::save(&mut address.connect().await?, path).await?;
    Ok(format!("Saved {} to {}.", tables(count), path.display()))
}

async fn list(store: &Store) -> Result<String> {
    let line = |(id, name, rules, seats, played)| format!("{id:<36}  {played:<11}  {rules:<10}  {seats:>5}  {name}");
    let head = ["Id", "Name", "Rules", "Seats", "Last played"].map(String::from).into();
    let rows = store
        .list()
        .await?
        .into_iter()
        .map(|(id, name, rules, seats, played)| (id.to_string(), name, rules, seats.to_string(), played));
    Ok([head].into_iter().chain(rows).map(line).collect::<Vec<_>>().join("\n"))
}

async fn link(store: Store, options: &Options, table: TableId, kind: LinkKind) -> Result<String> {
    let live_tables = LiveTables::new(Arc::new(store.clone()), Sources::real(), options.most);
    let (path, _) = live_tables.new_link(table, None, kind).await?;
    store.hint(live_tables.id, &live_tables.take_hints()).await?;
    let origin = options.public_url.clone().or_else(|| address::lan(options.bind));
    Ok(origin.unwrap_or_else(|| address::local(options.bind)) + &path)
}
