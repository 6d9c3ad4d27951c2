import CLinuxFiles
import Glibc
import RowanSupport
import Translation

/// Gives a new file the owner, mode and extended attributes of the one that it replaces.
enum FileAttributes {
    private static let accessList = Array("system.posix_acl_access".utf8CString)
    /// The kernel's limit for one value, and for the list of names.
    private static let largestSize = 64 << 10

    static func copy(
        from old: FileLocation, _ status: stat, to file: OpenFile, for request: SaveRequest
    )
        throws
    {
        func lose(_ what: String) throws {
            guard errno == EPERM || errno == EACCES || errno == ENOTSUP || errno == EINVAL else {
                throw DataError.system(code: errno)
            }
            try request.requireConsent(to: .losesAttributes, what)
        }
        let new = try file.status()
        if (new.st_uid, new.st_gid) != (status.st_uid, status.st_gid),
            fchown(file.descriptor, status.st_uid, status.st_gid) != 0
        {
            try lose(tr("The file's owner cannot be kept"))
            _ = fchown(file.descriptor, new.st_uid, status.st_gid)
        }
        // The folder may have handed down an access list that the old file did not have.
        _ = fremovexattr(file.descriptor, accessList)
        var buffer = [CChar](repeating: 0, count: largestSize)
        let length = old.withCString { listxattr($0, &buffer, largestSize) }
        for name in buffer.prefix(max(length, 0)).split(separator: 0).map({ Array($0) + [0] }) {
            let size = old.withCString { getxattr($0, name, &buffer, largestSize) }
            let text = String(decoding: name.dropLast().map(UInt8.init(bitPattern:)), as: UTF8.self)
            // The system's security labels are its own to give.
            if size < 0 || fsetxattr(file.descriptor, name, buffer, size, 0) != 0,
                !text.hasPrefix("security.")
            {
                try lose(tr("The file's attribute %s cannot be kept", text))
            }
        }
        let mode = status.st_mode & 0o7777
        if try file.status().st_mode & 0o7777 != mode, fchmod(file.descriptor, mode) != 0 {
            try lose(tr("The file's mode cannot be kept"))
        }
    }
}
