import RowanFiles
import RowanFormatKit
import RowanSupport

extension Format {
    /// A kind of server. The keyring is asked only if that wants a password and has been given none.
    package static func server(
        name: String, schemes: [String], example: String,
        open: @escaping @Sendable (ServerAddress, ReadOptions) throws -> any RecordReader
    ) -> Format {
        var format = Format(
            name: name, saving: .inTransaction,
            recognizes: { $0.location.address.map { schemes.contains($0.scheme) } == true },
            open: { input in
                guard let address = input.location.address else {
                    throw DataError.unsupported(kind: name)
                }
                do { return try open(address, input.options) } catch DataError.passwordNeeded(
                    let reason) where address.password == nil
                {
                    guard let password = Keyring.password(for: address) else {
                        throw DataError.passwordNeeded(reason)
                    }
                    return try open(address.with(password: password), input.options)
                }
            })
        format.addresses = (schemes, example)
        return format
    }
}
