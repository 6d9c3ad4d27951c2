import FileSupport
import Foundation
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
        for (name, value) in address.options
        where name != "sslrootcert" && known[name]?.contains(value.lowercased()) != true {
            throw DataError.refused(
                tr(
                    "A Trino address takes ssl=true, sslrootcert=FILE and sslverification=none, but not “%s”",
                    "\(name)=\(value)".excerpt))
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
