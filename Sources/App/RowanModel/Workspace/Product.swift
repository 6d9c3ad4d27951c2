package enum Product {
    package static let name: String = "Rowan"
    package static let version: String = "0.3.0"
    package static let identifier: String = "app.rowan.Rowan"
}
