// swift-tools-version: 6.2
import PackageDescription

/// A target in one of the folders of `Sources`. The architecture page has a map of them.
func module(_ name: String, in folder: String, _ dependencies: [Target.Dependency] = []) -> Target {
    .target(name: name, dependencies: dependencies, path: "Sources/\(folder)/\(name)")
}

func program(_ name: String, in folder: String, _ dependencies: [Target.Dependency]) -> Target {
    .executableTarget(name: name, dependencies: dependencies, path: "Sources/\(folder)/\(name)")
}

/// The headers of a C library, with its name for pkg-config and the Debian package that has it.
func library(_ name: String, _ pkgConfig: String? = nil, apt package: String? = nil) -> Target {
    .systemLibrary(
        name: name, path: "Sources/System/\(name)", pkgConfig: pkgConfig,
        providers: package.map { [.apt([$0])] })
}

let system: [Target] = [
    library("CExempi", "exempi-2.0", apt: "libexempi-dev"),
    library("CExif", "libexif", apt: "libexif-dev"),
    library("CExpat", "expat", apt: "libexpat1-dev"),
    library("CGLib", "glib-2.0", apt: "libglib2.0-dev"),
    library("CGtk", "gtk+-3.0", apt: "libgtk-3-dev"),
    library("CICU", "icu-i18n", apt: "libicu-dev"),
    library("CIntl"),
    library("CLibXML", "libxml-2.0", apt: "libxml2-dev"),
    library("CLinuxFiles"),
    library("CMarkdown", "md4c", apt: "libmd4c-dev"),
    library("CPCRE2", "libpcre2-8", apt: "libpcre2-dev"),
    library("CSecret", "libsecret-1", apt: "libsecret-1-dev"),
    library("CSourceView", "gtksourceview-4", apt: "libgtksourceview-4-dev"),
    library("CSQLite", "sqlite3", apt: "libsqlite3-dev"),
    library("CUchardet", "uchardet", apt: "libuchardet-dev"),
    library("CZip", "libzip", apt: "libzip-dev"),
    library("CZlib", "zlib", apt: "zlib1g-dev"),
    module("CChild", in: "System"),
    module("CCollation", in: "System", ["CICU"]),
    module("CCurl", in: "System"),
    module("CDigest", in: "System", ["CGLib"]),
    module("CHTML", in: "System", ["CLibXML"]),
    module("CKeyring", in: "System", ["CSecret"]),
    module("CPostgres", in: "System"),
    module("CLocaleData", in: "System", ["CICU"]),
    module("Translation", in: "System", ["CIntl"]),
]

let kit: [Target] = [
    module("RowKit", in: "Kit", ["Translation"]),
    module("CGtkBridge", in: "Kit", ["CGtk"]),
    module("GtkToolkit", in: "Kit", ["CGtkBridge", "RowKit"]),
    module("SourceEditing", in: "Kit", ["CSourceView", "GtkToolkit"]),
    module("RowKitGtk", in: "Kit", ["GtkToolkit"]),
    module("RowKitTesting", in: "Kit", ["RowKitGtk"]),
    program("rowkit-demo", in: "Kit", ["RowKitGtk"]),
]

let engine: [Target] = [
    module("CScan", in: "Engine"),
    module(
        "FileSupport", in: "Engine",
        ["CChild", "CLinuxFiles", "CScan", "CUchardet", "CZlib", "Translation"]),
    module("JSONGrammar", in: "Engine", ["CScan", "FileSupport"]),
    module("TableCore", in: "Engine", ["CCollation", "CLocaleData", "FileSupport", "JSONGrammar"]),
    module("TableEditing", in: "Engine", ["TableCore"]),
    module("QueryEngine", in: "Engine", ["CPCRE2", "TableCore"]),
    module("FormatSupport", in: "Engine", ["TableEditing"]),
    module("SQLEngine", in: "Engine", ["QueryEngine"]),
    module("ServerSupport", in: "Engine", ["CKeyring", "FormatSupport", "QueryEngine"]),
    module("DelimitedFormat", in: "Formats", ["FormatSupport"]),
    module("JSONFormat", in: "Formats", ["FormatSupport"]),
    module("ParquetFormat", in: "Formats", ["FormatSupport", "SQLEngine"]),
    module("PhotoFormat", in: "Formats", ["CExempi", "CExif", "FormatSupport"]),
    module("PostgresFormat", in: "Formats", ["CPostgres", "ServerSupport"]),
    module("TrinoFormat", in: "Formats", ["CCurl", "ServerSupport"]),
    module("SQLiteFormat", in: "Formats", ["CSQLite", "FormatSupport"]),
    module(
        "WorkbookFormat", in: "Formats",
        ["CDigest", "CExpat", "CHTML", "CZip", "FormatSupport", "QueryEngine"]),
    module(
        "Documents", in: "Engine",
        [
            "DelimitedFormat", "JSONFormat", "ParquetFormat", "PhotoFormat", "PostgresFormat",
            "SQLiteFormat", "TrinoFormat",
            "WorkbookFormat",
        ]),
]

let app: [Target] = [
    module("RowanModel", in: "App", ["CMarkdown", "Documents", "RowKit"]),
    module("RowanApp", in: "App", ["RowanModel", "RowKitGtk", "SourceEditing"]),
    program("rowan", in: "App", ["CGtkBridge", "RowanApp"]),
    program("rowan-bench", in: "App", ["CSQLite", "RowanApp"]),
]

let tests: [Target] = [
    .target(
        name: "TestSupport", dependencies: ["CSQLite", "TableCore"], path: "Tests/TestSupport"),
    .testTarget(name: "RowKitTests", dependencies: ["RowKit", "TestSupport"]),
    .testTarget(name: "RowKitGtkTests", dependencies: ["RowKitTesting", "TestSupport"]),
    .testTarget(name: "DemoTests", dependencies: ["RowKitTesting", "rowkit-demo"]),
    .testTarget(name: "EngineTests", dependencies: ["Documents", "TestSupport"]),
    .testTarget(name: "Fuzzing", dependencies: ["Documents"]),
    .testTarget(name: "ModelTests", dependencies: ["RowanModel", "TestSupport"]),
    .testTarget(
        name: "CommandLineTests", dependencies: ["rowan", "TestSupport"], exclude: ["Scripts"]),
    .testTarget(
        name: "WindowTests", dependencies: ["RowanApp", "rowan", "rowkit-demo", "TestSupport"],
        exclude: ["Scripts"]),
]

let package = Package(
    name: "Rowan",
    products: [
        .library(name: "RowKit", targets: ["RowKit"]),
        .library(name: "RowKitGtk", targets: ["RowKitGtk"]),
        .library(name: "RowKitTesting", targets: ["RowKitTesting"]),
        .executable(name: "rowan", targets: ["rowan"]),
    ],
    targets: system + kit + engine + app + tests,
    swiftLanguageModes: [.v6]
)
