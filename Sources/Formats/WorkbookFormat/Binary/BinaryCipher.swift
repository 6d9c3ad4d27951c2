import CDigest
import RowanSupport
import Translation

/// Undoes the RC4 of an .xls file whose structure is protected. Spreadsheets encrypt such a file with a password that is
/// the same for all, and open it without asking. [MS-OFFCRYPTO] 2.3.5 and 2.3.6 have the two ways to make the keys.
struct BinaryCipher {
    private static let password: [UInt8] = "VelvetSweatshop".utf8.flatMap { byte -> [UInt8] in
        [byte, 0]
    }
    /// What Excel 95 stores to check that password.
    private static let obfuscationVerifier = 0x9A0A
    private static let blockSize = 1024
    /// The kinds of records that are left as they are.
    private static let clearKinds: Set<Int> = [0x809, 0x2F, 0xE1, 0x138, 0x194, 0x195, 0x196]

    private let hash: ([UInt8]) -> [UInt8]
    private let secret: [UInt8]
    private let keySize: Int

    /// It throws if the record says that the file has a password of its own.
    init(_ record: inout BinaryRecord) throws {
        guard record.remainingCount > 6 else {
            try record.take(max(record.remainingCount - 2, 0))
            guard try record.number(2) == Self.obfuscationVerifier else {
                throw DataError.encryptedWorkbook
            }
            throw DataError.refused(
                tr(
                    "The workbook's structure is protected as Excel 95 did it, which Rowan does not read. Save a copy as .xlsx, and open that"
                ))
        }
        try record.take(4)
        if try record.number(2) == 1 {
            let start = Self.md5(Self.password).prefix(5) + (try record.take(16))
            hash = Self.md5
            secret = Array(Self.md5(Array(repeatElement(start, count: 16).joined())).prefix(5))
            keySize = 16
        } else {
            try record.take(4)
            let header = try record.take(record.number(4))
            try record.take(4)
            hash = Self.sha1
            secret = Self.sha1(try record.take(16) + Self.password)
            keySize = min(max(header.number(at: 16, size: 4) / 8, 5), 16)
        }
        var check = Array(try record.take(16))
        let hashSize = hash([]).count
        if hashSize > 16 { try record.take(4) }
        check += try record.take(hashSize)
        check = zip(check, keyStream(ofBlock: 0)).map { $0 ^ $1 }
        guard hash(Array(check[..<16])).elementsEqual(check[16...]) else {
            throw DataError.encryptedWorkbook
        }
    }

    /// The key stream runs over the whole file, but the records' headers and the sheets' offsets are not encrypted.
    func decrypt(_ stream: inout [UInt8]) {
        var block = -1
        var keys: [UInt8] = []
        var offset = 0
        while offset + 4 <= stream.count {
            let kind = stream.number(at: offset, size: 2)
            let end = min(offset + 4 + stream.number(at: offset + 2, size: 2), stream.count)
            let start =
                Self.clearKinds.contains(kind)
                ? end : offset + (kind == BinaryRecord.Kind.sheet.rawValue ? 8 : 4)
            for index in min(start, end)..<end {
                if index / Self.blockSize != block {
                    block = index / Self.blockSize
                    keys = keyStream(ofBlock: block)
                }
                stream[index] ^= keys[index % Self.blockSize]
            }
            offset = end
        }
    }

    private func keyStream(ofBlock block: Int) -> [UInt8] {
        var key = Array(
            hash(secret + withUnsafeBytes(of: UInt32(block).littleEndian, Array.init)).prefix(
                keySize))
        if keySize == 5 { key += repeatElement(0, count: 11) }
        var state = Array(0...UInt8.max)
        var other: UInt8 = 0
        for index in state.indices {
            other &+= state[index] &+ key[index % key.count]
            state.swapAt(index, Int(other))
        }
        other = 0
        return (1...Self.blockSize).map { step in
            other &+= state[step & 255]
            state.swapAt(step & 255, Int(other))
            return state[Int(state[step & 255] &+ state[Int(other)])]
        }
    }

    private static func md5(_ bytes: [UInt8]) -> [UInt8] {
        var digest = [UInt8](repeating: 0, count: 16)
        digest_md5(bytes, bytes.count, &digest)
        return digest
    }

    private static func sha1(_ bytes: [UInt8]) -> [UInt8] {
        var digest = [UInt8](repeating: 0, count: 20)
        digest_sha1(bytes, bytes.count, &digest)
        return digest
    }
}
