//! Memory under steady play with page loads that are abandoned, and once everyone has left.

use crate::{client::Person, host::Host, load, stage::Stage};
use anyhow::Result;
use std::time::Duration;
use tokio::{io::AsyncWriteExt, net::TcpStream, time::sleep};

const TABLES: usize = 200;

/// About 20 a second, each dropped at some point while it is being served.
async fn abandon_pages(people: Vec<Person>) -> Result<()> {
    for (person, wait) in people.iter().cycle().zip((0..4).cycle()) {
        let mut stream = TcpStream::connect(&person.address).await?;
        let (path, cookie) = (person.path(), &person.cookie);
        let request =
            format!("GET {path} HTTP/1.1\r\nHost: bench\r\nCookie: {cookie}\r\nAccept-Encoding: gzip\r\n\r\n");
        stream.write_all(request.as_bytes()).await?;
        if wait > 0 {
            sleep(Duration::from_millis(wait - 1)).await;
        }
        drop(stream);
        sleep(Duration::from_millis(47)).await;
    }
    Ok(())
}

pub async fn run(host: &Host, minutes: u32) -> Result<()> {
    let server = host.server("127.0.0.1:0")?;
    println!("Idle server: {:.1} MB (target 30)", server.megabytes("VmRSS")?);
    let mut tables = Stage::many(&server.address, TABLES).await?;
    Stage::connect(&mut tables).await?;
    println!("200 new tables, with their sockets: {:.1} MB", server.megabytes("VmRSS")?);
    // Until the undo stacks are full, they grow by design.
    load::hurry(&mut tables, load::UNDO_DEPTH).await?;
    let abandoning = tokio::spawn(abandon_pages(tables.iter().flat_map(|table| table.people[..5].to_vec()).collect()));
    for minute in 1..=minutes {
        let failed = load::drive(&mut tables, 100, 60).await?.failed;
        println!("Minute {minute}: {:.1} MB, {failed} actions failed", server.megabytes("VmRSS")?);
    }
    abandoning.abort();
    abandoning.await.unwrap_or(Ok(()))?;
    Stage::disconnect(&mut tables).await;
    sleep(Duration::from_secs(80)).await;
    println!("80 s after everyone has left: {:.1} MB", server.megabytes("VmRSS")?);
    Ok(())
}
