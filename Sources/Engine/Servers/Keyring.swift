import CKeyring
import Glibc
import RowanFiles
import RowanSupport
import Translation

/// The passwords that the desktop keeps for Rowan. Each call may wait for the user to unlock them.
package enum Keyring {
    package static func storePassword(of address: ServerAddress) throws {
        guard let password = address.password,
            keyring_store(address.text, "Rowan: " + address.text, password)
        else {
            throw DataError.refused(tr("The desktop has no keyring, or it is locked"))
        }
    }

    static func password(for address: ServerAddress) -> String? {
        guard let found = keyring_look_up(address.text) else { return nil }
        defer { free(found) }
        return String(cString: found)
    }
}
