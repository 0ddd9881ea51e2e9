//! The addresses at which this server can be reached. They are read from the interfaces; nothing is sent.

use app::ui::pages::Reach;
use qrcode::{QrCode, render::svg, render::unicode::Dense1x2};
use std::net::{IpAddr, SocketAddr};

/// Bridges for containers and tunnels, which a phone at the table can't reach.
const VIRTUAL: [&str; 9] = ["docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "tun", "utun", "tailscale"];

/// The endings of names that only a local network knows.
const HOMELY: [&str; 6] = ["local", "lan", "home", "arpa", "internal", "test"];

/// As far as a host's name or address tells.
pub fn reach(host: &str) -> Reach {
    let ending = host.rsplit('.').next().unwrap_or_default();
    match host.trim_matches(['[', ']']).parse::<IpAddr>() {
        Ok(ip) if ip.is_loopback() || ip.is_unspecified() => Reach::Computer,
        Ok(IpAddr::V4(ip)) if ip.is_private() || ip.is_link_local() => Reach::Network,
        Ok(IpAddr::V6(ip)) if ip.is_unique_local() || ip.is_unicast_link_local() => Reach::Network,
        Err(_) if ending == "localhost" => Reach::Computer,
        Err(_) if ending == host || HOMELY.contains(&ending) => Reach::Network,
        _ => Reach::Anywhere,
    }
}

/// The operator has said that people use it, so only a private address limits it.
pub fn reach_of_public(url: &str) -> Reach {
    let host = url.parse::<axum::http::Uri>().ok().and_then(|url| url.host().map(String::from)).unwrap_or_default();
    if url.starts_with("http:") && reach(&host) == Reach::Network { Reach::Network } else { Reach::Anywhere }
}

pub fn local(bound: SocketAddr) -> String {
    if bound.ip().is_unspecified() { format!("http://localhost:{}", bound.port()) } else { format!("http://{bound}") }
}

/// Looked up each time, because a laptop changes networks while it runs.
pub fn lan(bound: SocketAddr) -> Option<String> {
    let ip = match bound.ip() {
        ip if ip.is_unspecified() => best(if_addrs::get_if_addrs().ok()?.iter().map(|it| (it.name.as_str(), it.ip())))?,
        ip => Some(ip).filter(|ip| !ip.is_loopback())?,
    };
    Some(format!("http://{}", SocketAddr::new(ip, bound.port())))
}

fn best<'a>(interfaces: impl Iterator<Item = (&'a str, IpAddr)>) -> Option<IpAddr> {
    let rank = |(name, ip): (&str, IpAddr)| match ip {
        IpAddr::V4(v4) if !v4.is_loopback() && !v4.is_link_local() => {
            Some((VIRTUAL.iter().any(|prefix| name.starts_with(prefix)), !v4.is_private(), ip))
        }
        _ => None,
    };
    interfaces.filter_map(rank).min_by_key(|(is_virtual, is_public, _)| (*is_virtual, *is_public)).map(|(.., ip)| ip)
}

pub fn qr_svg(url: &str) -> Option<String> {
    Some(QrCode::new(url).ok()?.render::<svg::Color>().min_dimensions(240, 240).build())
}

pub fn banner(bound: SocketAddr, public: Option<&str>) -> String {
    let place = if public.is_some() { "For everyone:   " } else { "On this network:" };
    let phones = match public.map(String::from).or_else(|| lan(bound)) {
        Some(url) => {
            // Inverted, for the dark background that most terminals have.
            let draw = |code: QrCode| code.render().dark_color(Dense1x2::Light).light_color(Dense1x2::Dark).build();
            format!("  {place} {url}\n\n{}", QrCode::new(&url).map(draw).unwrap_or_default())
        }
        None if bound.ip().is_loopback() => {
            format!("  Phones can't reach it. For that, use --bind 0.0.0.0:{}", bound.port())
        }
        None => "  This computer is on no network, so phones can't reach it yet.".into(),
    };
    format!("Emberclock is running. Ctrl-C stops it.\n\n  On this computer: {}\n{phones}", local(bound))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_home_network_wins_over_bridges_and_loopback() {
        let found =
            [("lo", "127.0.0.1"), ("docker0", "172.17.0.1"), ("eth0", "169.254.3.3"), ("wlan0", "192.168.1.20")];
        let ips = found.map(|(name, ip)| (name, ip.parse().unwrap()));
        assert_eq!(best(ips.into_iter()), Some(ips[3].1));
        assert_eq!(best(ips[..1].iter().copied()), None);
    }

    #[test]
    fn a_host_says_how_far_it_reaches() {
        let hosts = [
            (Reach::Computer, &["localhost", "table.localhost", "127.0.0.1", "[::1]"][..]),
            (Reach::Network, &["192.168.1.20", "[fd00::2]", "laptop", "laptop.local"]),
            (Reach::Anywhere, &["table.example.org", "203.0.113.7"]),
        ];
        for (expected, hosts) in hosts {
            for host in hosts.iter() {
                assert_eq!(reach(host), expected, "{host}");
            }
        }
    }

    #[test]
    fn a_server_on_loopback_has_no_address_for_phones() {
        assert_eq!(lan("127.0.0.1:3000".parse().unwrap()), None);
        let banner = banner("192.168.1.20:3000".parse().unwrap(), None);
        assert!(banner.contains("On this network: http://192.168.1.20:3000") && banner.contains('█'));
    }
}
