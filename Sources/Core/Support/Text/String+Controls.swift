extension String {
    /// The text as a terminal may get it. Each character that could move the cursor, send a command or turn a line
    /// round is spelled as JSON would, such as `\u001b`, so JSON keeps its meaning. Tabs and line ends stay.
    package var escapingControls: String {
        var result = UnicodeScalarView()
        var rest = unicodeScalars[...]
        while let scalar = rest.popFirst() {
            let isLayout = scalar == "\t" || scalar == "\n" || scalar == "\r" && rest.first == "\n"
            if scalar.isControl, !isLayout {
                let digits = String(0x10000 + scalar.value, radix: 16).dropFirst()
                result.append(contentsOf: "\\u\(digits)".unicodeScalars)
            } else {
                result.append(scalar)
            }
        }
        return String(result)
    }
}

extension Unicode.Scalar {
    fileprivate var isControl: Bool {
        value < 0x20 || (0x7F...0x9F).contains(value) || !isASCII && properties.isBidiControl
    }
}
