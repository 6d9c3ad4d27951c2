import CExempi
import RowanFiles
import Synchronization

/// Reads and sets the rating in XMP.
enum XMP {
    private static let namespace = "http://ns.adobe.com/xap/1.0/"
    /// Exempi is set up once, and is not safe to call from two threads at a time.
    private static let exempi = Mutex(xmp_init())

    static func rating(in packet: [UInt8]) -> String? {
        withPacket({ parse(packet) }, rating(in:))
    }

    static func rating(inPhoto photo: FileLocation) -> String? {
        // Exempi takes a short relative path such as "z/a.jpg" for a drive, and crashes.
        withPacket({ photo.resolved.flatMap(packet(inPhoto:)) }, rating(in:))
    }

    /// The packet with another rating, or a new one. Only the rating's own bytes change, unless the
    /// packet is written so unusually that Exempi has to write it anew. Nil if it is not XMP.
    static func setting(rating: String, in packet: [UInt8]?) -> [UInt8]? {
        guard let packet else { return Array(newPacket(rating: rating).utf8) }
        if let spliced = splices(of: rating, into: packet).first(where: {
            self.rating(in: $0) == rating
        }) {
            return spliced
        }
        guard packet.firstRange(of: "rdf-syntax-ns".utf8) != nil || packet.contains(0) else {
            return nil
        }
        return withPacket(
            { parse(packet) },
            { parsed in
                withString { text in
                    xmp_set_property(parsed, namespace, "Rating", rating, 0)
                        && xmp_serialize(parsed, text, UInt32(XMP_SERIAL_OMITPACKETWRAPPER), 0)
                }
            }
        ).map { Array($0.utf8) }
    }

    private static func splices(of rating: String, into packet: [UInt8]) -> [[UInt8]] {
        func replacing(_ range: Range<Int>, with text: String) -> [UInt8] {
            Array(packet[..<range.lowerBound]) + text.utf8 + packet[range.upperBound...]
        }
        let openings = ["xmp", "xap"].flatMap { prefix in
            ["=\"", "='", " = \"", " = '", ">"].map { "\(prefix):Rating\($0)" }
        }
        let found = openings.compactMap { packet.firstRange(of: $0.utf8)?.upperBound }.map {
            start in
            replacing(
                start..<packet[start...].prefix { !"\"'<".utf8.contains($0) }.endIndex, with: rating
            )
        }
        guard let end = packet.firstRange(of: "<rdf:Description".utf8)?.upperBound else {
            return found
        }
        return found
            + ["", " xmlns:xmp=\"\(namespace)\""].map {
                replacing(end..<end, with: "\($0) xmp:Rating=\"\(rating)\"")
            }
    }

    private static func newPacket(rating: String) -> String {
        """
        <?xml version="1.0" encoding="UTF-8"?>
        <x:xmpmeta xmlns:x="adobe:ns:meta/">
         <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
          <rdf:Description rdf:about="" xmlns:xmp="\(namespace)" xmp:Rating="\(rating)"/>
         </rdf:RDF>
        </x:xmpmeta>

        """
    }

    private static func withPacket(_ open: () -> XmpPtr?, _ use: (XmpPtr) -> String?) -> String? {
        exempi.withLock { isReady in
            guard isReady, let packet = open() else { return nil }
            defer { xmp_free(packet) }
            return use(packet)
        }
    }

    private static func withString(_ fill: (XmpStringPtr) -> Bool) -> String? {
        guard let text = xmp_string_new() else { return nil }
        defer { xmp_string_free(text) }
        return fill(text) ? String(cString: xmp_string_cstr(text)) : nil
    }

    private static func parse(_ bytes: [UInt8]) -> XmpPtr? {
        xmp_new(bytes.map { CChar(bitPattern: $0) }, bytes.count)
    }

    private static func packet(inPhoto photo: FileLocation) -> XmpPtr? {
        let options = XmpOpenFileOptions(
            rawValue: XMP_OPEN_READ.rawValue | XMP_OPEN_ONLYXMP.rawValue
                | XMP_OPEN_USESMARTHANDLER.rawValue)
        // Exempi complains on standard error about a file that it has no handler for.
        guard
            [XMP_FT_JPEG, XMP_FT_PNG, XMP_FT_TIFF, XMP_FT_WEBP].contains(
                photo.withCString(xmp_files_check_file_format)),
            let file = photo.withCString({ xmp_files_open_new($0, options) })
        else { return nil }
        defer { xmp_files_free(file) }
        return xmp_files_get_new_xmp(file)
    }

    private static func rating(in packet: XmpPtr) -> String? {
        withString { xmp_get_property(packet, namespace, "Rating", $0, nil) }
    }
}
