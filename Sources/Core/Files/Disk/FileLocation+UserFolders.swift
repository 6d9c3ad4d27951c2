import Glibc
import RowanSupport

extension FileLocation {
    package static var stateFolder: FileLocation {
        ownFolder(in: "XDG_STATE_HOME", or: ".local/state")
    }
    package static var dataFolder: FileLocation {
        ownFolder(in: "XDG_DATA_HOME", or: ".local/share")
    }

    /// A server is taken to be there, since asking would contact it.
    package var exists: Bool { status != nil || address != nil }

    /// Also makes the folders that it is in.
    package func makePrivateFolder() throws {
        guard !exists else { return }
        if folder != self { try folder.makePrivateFolder() }
        guard withCString({ mkdir($0, 0o700) }) == 0 || errno == EEXIST else {
            throw DataError.system(code: errno)
        }
    }

    private static func ownFolder(in name: String, or pathFromHome: String) -> FileLocation {
        func variable(_ name: String) -> FileLocation? {
            getenv(name).flatMap {
                $0.pointee == UInt8(ascii: "/") ? FileLocation(cString: $0) : nil
            }
        }
        let home =
            variable("HOME") ?? getpwuid(getuid()).map { FileLocation(cString: $0.pointee.pw_dir) }
        return (variable(name) ?? (home ?? FileLocation("/")).appending(pathFromHome)).appending(
            "rowan")
    }
}
