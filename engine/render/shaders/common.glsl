// Shared by every shader. Colours are linear, and positions are offsets from the eye.

uniform vec3 sun;
uniform vec3 sunlight;
uniform vec3 zenith;
uniform vec3 horizon;

// Software OpenGL pays for each value that it blends across a face, and only smoke needs this one.
#ifdef GLOSSY
#define FADING smooth
#else
#define FADING flat
#endif

// Turns v by the unit quaternion q, stored (w, x, y, z).
vec3 rotate(vec4 q, vec3 v) {
    return v + 2.0 * cross(q.yzw, cross(q.yzw, v) + q.x * v);
}

// The sky along a unit ray. Haze takes the same colour, so nothing shows an edge against it.
vec3 sky_colour(vec3 ray) {
    float low = 1.0 - max(ray.z, 0.0);
    low *= low;
    float glow = max(dot(ray, sun), 0.0);
    glow *= glow;
    glow *= glow;
    return mix(zenith, horizon, low * low * low) + sunlight * (0.22 * glow * glow);
}
