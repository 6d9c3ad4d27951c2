import Foundation
import RowanFiles
import RowanSupport
import Translation

/// Where a coordinator is, and how to log in to it.
struct Endpoint: Sendable {
    /// Such as `https://host:8443`.
    let origin: String
    let user: String
    let password: String?
    let isSecure: Bool
    let verifies: Bool
    let certificateFile: String?

    init(_ address: ServerAddress) throws {
        let known = ["ssl": ["true", "false"], "sslverification": ["full", "none"]]
        // The values are left out of the message, since one may be a token.
        let strays =
            address.options.filter { name, value in
                name != "sslrootcert" && known[name]?.contains(value.lowercased()) != true
            }.map(\.key) + address.secrets.keys.filter { $0 != "password" }
        if let name = strays.min() {
            throw DataError.refused(
                tr(
                    "A Trino address takes ssl=true, sslrootcert=FILE and sslverification=none, but not “%s”",
                    name.isEmpty ? "…" : name.excerpt + "=…"))
        }
        guard let host = address.host.wholeMatch(of: /(?:\[[0-9A-Fa-f:.]+\]|[\w.-]+)(:\d+)?/) else {
            throw DataError.refused(
                tr("A Trino address needs a host, as in trino://user@host:8080/catalog/schema"))
        }
        certificateFile = address.options["sslrootcert"]
        isSecure =
            address.options["ssl"].map { $0.lowercased() == "true" }
            ?? (host.1 == ":443" || certificateFile != nil)
        verifies = address.options["sslverification"]?.lowercased() != "none"
        origin =
            isSecure
            ? "https://\(address.host)" : "http://\(address.host)\(host.1 == nil ? ":8080" : "")"
        user = address.user ?? NSUserName()
        password = address.password
        guard isSecure || password == nil else {
            throw DataError.refused(
                tr("Rowan sends no password over plain HTTP. Add ?ssl=true to the address"))
        }
    }
}
