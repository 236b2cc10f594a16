// Evaluates the Storm value of core/storm/storm.ts, as core/surge/wind.ts packs it.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "arguments.h"
#include "lanes.h"

constexpr double radPerDeg = 3.14159265358979323846 / 180;

// A profile's rows are evenly spaced in the bits of the float (chord² + 2⁻²⁶): 16 rows for each doubling.
constexpr int profileRows = 26 * 16 + 1;
constexpr float chordFloor = 0x1p-26f;

// Within this much travel of an eye, the air changes too fast to be held for a whole interval: its jumps would make
// the sea ring.
constexpr float passingS = 7200;

struct ProfileRow {
  float anticlockwise, inward, deficitPa, backgroundShare;
};

struct Frame {
  double timeS, lon, lat, headingEast, headingNorth, backgroundEast, backgroundNorth, asymmetryEast, asymmetryNorth;
  // Which table of rows is the frame's, and the key beyond which that table is all zero.
  double profile, reach;
};

struct Storms {
  Buffer<Frame> frames;
  Buffer<int32_t> firstFrame;
  Buffer<ProfileRow> rows;
  // For each frame, on the unit sphere.
  std::vector<Eigen::Vector3d> eyes;
  // A storm with a number that is not finite fails alone, and not its whole batch.
  bool isFinite[Lanes::count] = {};

  explicit Storms(const Fields& fields)
      : frames(fields.copy<double, Frame>("frames")),
        firstFrame(fields.copy<int32_t>("firstFrame")),
        rows(fields.copy<float, ProfileRow>("profiles")) {
    requireOffsets(firstFrame, frames.size, "firstFrame");
    require(count() >= 1 && count() <= Lanes::count, "number of storms");
    std::vector<bool> isFiniteTable(rows.size / profileRows);
    for (size_t table = 0; table < isFiniteTable.size(); table++)
      isFiniteTable[table] = allFinite<float>(Span<ProfileRow>{&rows[table * profileRows], profileRows});
    for (size_t storm = 0; storm < count(); storm++) {
      const Span<Frame> own = {frames.data + firstFrame[storm], size_t(firstFrame[storm + 1] - firstFrame[storm])};
      require(own.size > 0, "storm");
      isFinite[storm] = allFinite<double>(own);
      for (const Frame& frame : own) {
        require(frame.profile >= 0 && frame.profile + 1 <= isFiniteTable.size(), "profile");
        isFinite[storm] &= isFiniteTable[size_t(frame.profile)];
        const double lon = frame.lon * radPerDeg, lat = frame.lat * radPerDeg;
        eyes.emplace_back(std::cos(lat) * std::cos(lon), std::cos(lat) * std::sin(lon), std::sin(lat));
      }
    }
  }

  size_t count() const { return firstFrame.size - 1; }
};

template <class Number>
struct Place {
  Number lon, lat, sinLon, cosLon, sinLat, cosLat;

  template <class Other>
  LANES_INLINE operator Place<Other>() const {
    return {lon, lat, sinLon, cosLon, sinLat, cosLat};
  }
};

inline Place<float> placeAt(double lon, double lat) {
  return {float(std::remainder(lon, 360)),  float(lat),
          float(std::sin(lon * radPerDeg)), float(std::cos(lon * radPerDeg)),
          float(std::sin(lat * radPerDeg)), float(std::cos(lat * radPerDeg))};
}

// On the unit sphere.
inline Eigen::Vector3f pointOf(const Place<float>& place) {
  return {place.cosLat * place.cosLon, place.cosLat * place.sinLon, place.sinLat};
}

struct Air {
  Lanes east, north, deficitPa;
};

// A storm in each lane, at one time. Lanes beyond the last storm repeat it.
class WindField {
 public:
  void moveTo(const Storms& storms, double timeS) {
    for (int lane = 0; lane < Lanes::count; lane++) {
      if (static_cast<size_t>(lane) < storms.count())
        moveLane(storms, lane, timeS);
      else
        repeatLane(lane);
    }
  }

  // False where the air is calm in every lane, and `air` is then left as it was.
  LANES_INLINE bool at(const Place<Lanes>& place, Air& air) const {
    // The chord from the eye to the place, in Earth radii, and its direction in the place's own east-north plane.
    const Lanes x = place.cosLat * place.cosLon - eye_[X], y = place.cosLat * place.sinLon - eye_[Y],
                z = place.sinLat - eye_[Z];
    const Lanes key = x * x + y * y + z * z + chordFloor;
    if (!any(key < eye_[Reach])) return false;
    const Lanes awayEast = place.cosLon * y - place.sinLon * x;
    const Lanes awayNorth = place.cosLat * z - place.sinLat * (place.cosLon * x + place.sinLon * y);
    const Lanes perLength = roughInverseRoot(awayEast * awayEast + awayNorth * awayNorth + 1e-20f);
    const Lanes east = awayEast * perLength, north = awayNorth * perLength;

    Lanes row[4];
    lookUp(key, row);
    const auto& [anticlockwise, inward, deficitPa, share] = row;
    const Lanes gain = 1.f + east * eye_[AsymmetryEast] + north * eye_[AsymmetryNorth];
    air = {share * eye_[BackgroundEast] - gain * (anticlockwise * north + inward * east),
           share * eye_[BackgroundNorth] + gain * (anticlockwise * east - inward * north), deficitPa};
    return true;
  }

  // The lanes whose eye would take less than `passingS` to come within `margin` Earth radii of a point.
  LANES_INLINE Mask isPassing(const Eigen::Vector3f& point, float margin = 0) const {
    const Lanes x = point.x() - eye_[X], y = point.y() - eye_[Y], z = point.z() - eye_[Z];
    const Lanes range = passingS * eye_[Speed] + margin;
    return x * x + y * y + z * z < range * range;
  }

  // The place's bearing from the eye, clockwise from the heading. As in ADCIRC, degrees are taken for a flat map.
  LANES_INLINE Lanes sectorDeg(const Place<Lanes>& place) const {
    Lanes east = place.lon - eye_[Lon];
    east = select(east > 180.f, east - 360.f, select(east < -180.f, east + 360.f, east));
    const Lanes north = place.lat - eye_[Lat];
    return angleDeg(east * eye_[HeadingLat] - north * eye_[HeadingLon],
                    east * eye_[HeadingLon] + north * eye_[HeadingLat]);
  }

 private:
  enum {
    X,
    Y,
    Z,
    Lon,
    Lat,
    HeadingLon,
    HeadingLat,
    BackgroundEast,
    BackgroundNorth,
    AsymmetryEast,
    AsymmetryNorth,
    Reach,
    Speed,  // In Earth radii a second.
    TableStart,
    Terms
  };

  LaneArray eye_[Terms];
  // Room for a table for each lane. Lanes with the same steady profile all read the first one's, which stays in cache.
  std::vector<ProfileRow> tables_ = std::vector<ProfileRow>(Lanes::count * profileRows);
  const ProfileRow* steady_[Lanes::count] = {};

  LANES_INLINE void lookUp(Lanes key, Lanes (&columns)[4]) const {
    const Lanes place = 16.f * (linearLog2(key) + 26.f);
    // The bounds are tested so that a key that is not a number reads row 0.
    const Lanes bounded = select(place > 0.f, min(place, profileRows - 1.001f), 0.f), row = floor(bounded),
                share = bounded - row;
    const LaneIndices indices(4.f * row + eye_[TableStart]);
    interpolateRows(&tables_[0].anticlockwise, indices, share, columns);
  }

  void repeatLane(int lane) {
    for (LaneArray& term : eye_) term[lane] = term[lane - 1];
    steady_[lane] = nullptr;
  }

  void moveLane(const Storms& storms, int lane, double timeS) {
    const Frame *first = &storms.frames[storms.firstFrame[lane]],
                *last = &storms.frames[storms.firstFrame[lane + 1] - 1];
    const Frame* after = std::partition_point(first, last, [&](const Frame& frame) { return frame.timeS < timeS; });
    const Frame &a = after == first ? *first : after[-1], &b = *after;
    const double share = b.timeS > a.timeS ? std::clamp((timeS - a.timeS) / (b.timeS - a.timeS), 0.0, 1.0) : 0;
    const auto mix = [&](double Frame::* field) { return a.*field + share * (b.*field - a.*field); };
    const Eigen::Vector3d &fromEye = storms.eyes[&a - storms.frames.data],
                          &toEye = storms.eyes[&b - storms.frames.data];
    const Eigen::Vector3d eye = ((1 - share) * fromEye + share * toEye).normalized();
    const double cosLat = eye.head<2>().norm();
    const double terms[Terms] = {eye.x(),
                                 eye.y(),
                                 eye.z(),
                                 std::atan2(eye.y(), eye.x()) / radPerDeg,
                                 std::atan2(eye.z(), cosLat) / radPerDeg,
                                 mix(&Frame::headingEast),
                                 mix(&Frame::headingNorth) * cosLat,
                                 mix(&Frame::backgroundEast),
                                 mix(&Frame::backgroundNorth),
                                 mix(&Frame::asymmetryEast),
                                 mix(&Frame::asymmetryNorth),
                                 std::max(a.reach, b.reach),
                                 b.timeS > a.timeS ? (toEye - fromEye).norm() / (b.timeS - a.timeS) : 0};
    for (int term = 0; term < Terms; term++) eye_[term][lane] = float(terms[term]);

    const ProfileRow *from = &storms.rows[size_t(a.profile) * profileRows],
                     *to = &storms.rows[size_t(b.profile) * profileRows];
    steady_[lane] = from == to ? from : nullptr;
    const int owner = from == to ? int(std::find(steady_, steady_ + lane, from) - steady_) : lane;
    eye_[TableStart][lane] = float(4 * profileRows * owner);
    if (owner != lane) return;
    using Table = Eigen::Array<float, 4 * profileRows, 1>;
    const Eigen::Map<const Table> start(&from->anticlockwise), end(&to->anticlockwise);
    Eigen::Map<Table>(&tables_[lane * profileRows].anticlockwise) = start + float(share) * (end - start);
  }
};
