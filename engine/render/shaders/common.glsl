// Shared by every shader. Colours are linear, and positions are offsets from the eye.

// uniforms.py fills it, and gives the sky as macros.
layout(std140, row_major) uniform Frame {
    mat4 projection;
    mat4 light_projection;
    mat3 rays;  // Rows r, u and f, such that x r + y u + f points through the picture at (x, y).
    vec2 eye_uv;  // Where the eye is on the detail map, in metres.
    float shadow_texel;  // The width of a texel of the shadow map, in metres.
    float pixel;  // The height of a pixel of the scene, at a distance of 1.
    vec4 light_map_place;  // Its middle, and 2 over its width.
    vec4 changing_sky[6];  // What the sky's macros stand for, in weather.
    // Columns: position and reach, direction and the cosine of its cutoff, colour and strength.
    layout(column_major) mat3x4 lights[EXACT_LIGHTS];
};

// Software OpenGL pays for each varying that it interpolates, and only smoke needs opacity to be.
#ifdef GLOSSY
#define OPACITY_INTERPOLATION smooth
#else
#define OPACITY_INTERPOLATION flat
#endif

// Far off, the ground's pattern has faded. Wet ground still needs it.
#if defined(DISTANT) && !WEATHER && !defined(CHEQUERED)
#undef PATTERNED
#endif

// What is drawn without shadows is out of every exact light too.
#if defined(LAMPLIT) && !defined(UNSHADOWED)
#define EXACTLY_LIT
#endif

// With no shadow, exact light or pattern on a face, all but the light map is done at its corners.
#if defined(UNSHADOWED) && !WEATHER
#if !defined(TEXTURED) && !defined(PATTERNED) && !defined(MARKED)
#define VERTEX_LIT
#endif
#endif

// Software OpenGL also fetches a uniform afresh for each pixel, so a few lights go as flat varyings.
#define FLAT_LIGHTS (EXACT_LIGHTS <= 2)

// The light map holds the root of the light over this; and in alpha, the height up to which it
// shines, in metres about the map's middle over 255.
#define LIGHT_MAP_RANGE 8.0

float brightest(vec3 colour) {
    return max(colour.r, max(colour.g, colour.b));
}

// Rotates v by the unit quaternion q, stored (w, x, y, z).
vec3 rotate(vec4 q, vec3 v) {
    return v + 2.0 * cross(q.yzw, cross(q.yzw, v) + q.x * v);
}

// A number from 0 to 1 that looks random, for each cell of a grid.
float hash(vec3 cell) {
    vec3 mixed = fract(cell * vec3(0.3183, 0.3679, 0.4142) + 0.137) * 23.0;
    return fract(mixed.x * mixed.y * mixed.z + dot(mixed, mixed.yzx));
}

// The light from a window after dark, by its random number. Some are dark, and a few are cold.
vec3 window_light(float chance) {
    float kind = fract(chance * 37.0);
    vec3 colour = kind > 0.9 ? vec3(0.3, 0.42, 0.6) : mix(vec3(0.55, 0.25, 0.06), vec3(1.0, 0.7, 0.3), kind);
    return colour * step(chance, STARRY == 1 ? 0.45 : 0.2);
}

// The sky along a unit ray. Fog takes the same colour, so nothing shows an edge against it.
vec3 sky_colour(vec3 ray) {
    float low = 1.0 - max(ray.z, 0.0);
    low *= low;
    float glow = max(dot(ray, SUN), 0.0);
    glow *= glow;
    glow *= glow;
    return mix(ZENITH, HORIZON, low * low * low) + SUNLIGHT * (0.22 * glow * glow);
}

// The share of the light from a distance that gets through the air.
float transmittance(float range) {
    float clear = max(1.0 - range / VISIBILITY, 0.0);
    return clear * clear * (2.6 - 1.6 * clear);
}

// How brightly a light shines along a unit ray from it, from 0 to 1.
float beam(vec4 axis, vec3 ray) {
    float cone = max(dot(ray, axis.xyz) - axis.w, 0.0) / (1.0 - axis.w);
    return cone * cone;
}

// The light that reaches a face at a point.
vec3 shine(mat3x4 light, vec3 point, vec3 unit_normal) {
    vec3 ray = point - light[0].xyz;
    float square = dot(ray, ray), inverse = inversesqrt(square);
    ray *= inverse;
    float fade = max(1.0 - square * inverse / light[0].w, 0.0);
    // A road is rough, and throws back much of the light that only grazes it.
    float incidence = clamp(0.1 - 14.0 * dot(ray, unit_normal), 0.0, 1.0);
    return light[2].rgb * (light[2].a * beam(light[1], ray) * fade * fade * incidence);
}

// The corner of a square from -1 to 1, for a vertex of a strip of four.
vec2 corner_of(int vertex) {
    return vec2(2 * (vertex & 1) - 1, (vertex & 2) - 1);
}
