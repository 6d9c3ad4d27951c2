import CLocaleData

/// Turns the name of a time zone into minutes east of UTC.
enum ZoneNames {
    /// Zones keep their offsets for decades, so an abbreviation is taken as it stood in this year.
    private static let referenceYear: Int32 = 2020

    /// Where several zones share an abbreviation, ICU limits all but the best known to their regions.
    private static let abbreviations: [String: Int] = {
        let entries = LocaleData.entries(
            at: "zoneStrings", in: "tzdbNames", package: "ICUDATA-zone"
        ).map {
            (keys: $0.path.trimmingPrefix("meta:").split(separator: "/"), text: $0.text)
        }
        let regional = Set(entries.filter { $0.keys[1] == "parseRegions" }.map(\.keys[0]))
        let cities = Dictionary(LocaleData.entries(at: "mapTimezones", in: "metaZones")) {
            first, _ in first
        }
        var offsets: [String: Int] = [:]
        let names = entries.filter { $0.keys[1] != "parseRegions" }
        // ICU limits every "BST" to a region, but the British one is what files hold.
        let isBestKnown = { (zone: Substring) in !regional.contains(zone) || zone == "British" }
        for (keys, name) in names.filter({ isBestKnown($0.keys[0]) }) + names
        where offsets[name] == nil {
            guard let city = cities["\(keys[0])/001"] else { continue }
            offsets[name] = offset(of: city, year: referenceYear, month: 1, day: 15, minute: 0).map
            {
                $0.standard + (keys[1] == "sd" ? 60 : 0)
            }
        }
        return offsets
    }()

    /// `name` is an abbreviation such as `PST`, or a place such as `Europe/Paris`.
    static func minutesEastOfUTC(of name: String, at local: Timestamp) -> Int? {
        guard name.contains("/") else { return abbreviations[name] }
        let minute = Int32((local.nanoseconds ?? 0) / 60_000_000_000)
        return offset(
            of: name, year: Int32(local.year), month: Int32(local.month), day: Int32(local.day),
            minute: minute
        )
        .map { $0.standard + $0.daylight }
    }

    private static func offset(
        of zone: String, year: Int32, month: Int32, day: Int32, minute: Int32
    ) -> (standard: Int, daylight: Int)? {
        var standard = Int32(0)
        var daylight = Int32(0)
        return locale_data_zone_offset(zone, year, month, day, minute, &standard, &daylight)
            ? (Int(standard), Int(daylight)) : nil
    }
}
