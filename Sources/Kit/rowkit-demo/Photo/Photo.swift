import FoundationEssentials
import RowKit

struct Photo {
    var title = "Evening over the Tarn"
    var stars = 4
    let place = "High Tarn"
    let exposure = "1/60 s at f/8"
    let album = URL(string: "https://photos.example.org/tarn")!
    let mirror = URL(string: "https://example.org.example.net/tarn")!

    let image = ImageSource.svg(
        """
        <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 160 60" width="1600" height="600">
          <linearGradient id="sky" x2="0" y2="1"><stop stop-color="#3b3f8f"/><stop offset=".7" stop-color="#f6a15a"/></linearGradient>
          <rect width="160" height="60" fill="url(#sky)"/>
          <circle cx="104" cy="31" r="8" fill="#ffe2a1"/>
          <path d="M0 42l26-22 18 14 16-10 30 18 32-16 38 16z" fill="#4a3d6b"/>
          <path d="M0 42l40-9 34 9 52-6 34 6z" fill="#2c2847"/>
          <rect y="42" width="160" height="18" fill="#35507c"/>
          <path d="M96 46h16M99 50h10M102 54h4" stroke="#ffd28a"/>
        </svg>
        """)
}
