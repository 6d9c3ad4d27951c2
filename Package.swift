// swift-tools-version: 6.2
import PackageDescription

let package = Package(
    name: "Rowan",
    products: [
        .library(name: "RowKit", targets: ["RowKit"]),
        .library(name: "RowKitGtk", targets: ["RowKitGtk"]),
        .executable(name: "rowan", targets: ["rowan"]),
    ],
    targets: [
        .systemLibrary(name: "CGtk", pkgConfig: "gtk+-3.0", providers: [.apt(["libgtk-3-dev"])]),
        .target(name: "CGtkBridge", dependencies: ["CGtk"]),
        .systemLibrary(name: "CIntl"),
        .target(name: "Translation", dependencies: ["CIntl"]),
        .target(name: "RowKit", dependencies: ["Translation"]),
        .target(name: "RowKitGtk", dependencies: ["RowKit", "CGtkBridge", "Translation"]),

        .target(name: "CScan"),
        .systemLibrary(name: "CLinuxFiles"),
        .systemLibrary(
            name: "CPCRE2", pkgConfig: "libpcre2-8", providers: [.apt(["libpcre2-dev"])]),
        .systemLibrary(name: "CICU", pkgConfig: "icu-i18n", providers: [.apt(["libicu-dev"])]),
        .target(name: "CCollation", dependencies: ["CICU"]),
        .target(name: "CLocaleData", dependencies: ["CICU"]),
        .systemLibrary(
            name: "CSQLite", pkgConfig: "sqlite3", providers: [.apt(["libsqlite3-dev"])]),
        .systemLibrary(
            name: "CUchardet", pkgConfig: "uchardet", providers: [.apt(["libuchardet-dev"])]),
        .systemLibrary(name: "CZlib", pkgConfig: "zlib", providers: [.apt(["zlib1g-dev"])]),
        .systemLibrary(name: "CExif", pkgConfig: "libexif", providers: [.apt(["libexif-dev"])]),
        .systemLibrary(
            name: "CExempi", pkgConfig: "exempi-2.0", providers: [.apt(["libexempi-dev"])]),
        .target(
            name: "Records",
            dependencies: [
                "CScan", "CCollation", "CSQLite", "CUchardet", "CZlib", "CExif", "CExempi",
                "CLinuxFiles", "CLocaleData", "CPCRE2", "Translation",
            ]),

        .target(
            name: "RowanApp",
            dependencies: ["Records", "RowKit", "RowKitGtk", "CGtkBridge", "Translation"]),
        .executableTarget(name: "rowan", dependencies: ["Records", "RowanApp", "CGtkBridge"]),
        .executableTarget(name: "rowkit-demo", dependencies: ["RowKit", "RowKitGtk"]),
        .executableTarget(name: "rowan-bench", dependencies: ["RowanApp", "CSQLite"]),

        .target(name: "TestSupport", dependencies: ["CSQLite"], path: "Tests/TestSupport"),
        .testTarget(name: "RowKitTests", dependencies: ["RowKit", "TestSupport"]),
        .testTarget(name: "RowKitGtkTests", dependencies: ["RowKitGtk", "TestSupport"]),
        .testTarget(name: "RecordsTests", dependencies: ["Records", "TestSupport"]),
        .testTarget(name: "RowanAppTests", dependencies: ["RowanApp", "TestSupport"]),
        .testTarget(name: "CommandLineTests", dependencies: ["rowan", "TestSupport"]),
        .testTarget(
            name: "WindowTests", dependencies: ["RowanApp", "rowan", "rowkit-demo", "TestSupport"],
            exclude: ["Scripts"]),
    ],
    swiftLanguageModes: [.v6]
)
