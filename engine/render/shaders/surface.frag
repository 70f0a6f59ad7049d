uniform sampler2D detail_map;
uniform sampler2DShadow shadow_map;
uniform sampler2D colour_map;
uniform sampler2D light_map;

in vec4 eye_offset;
in vec4 albedo;
in vec3 specular;
OPACITY_INTERPOLATION in float opacity;
in vec4 detail_weights;
in vec4 ribbon;
in vec4 shadow_coord;
#ifdef TEXTURED
in vec2 texture_uv;
#endif
out vec4 frag_colour;

// A square wave of period 1 between -1 and 1, averaged over the pixel:
// the difference of its integral, a triangle wave, across the pixel's width.
float square_wave(float x) {
    float width = fwidth(x) + 1e-4;
    return (abs(fract(x + 0.5 * width) - 0.5) - abs(fract(x - 0.5 * width) - 0.5)) / width;
}

// The share of a pixel, centred on x, that a line along x = 0 covers.
float stripe(float x, float half_width, float width) {
    return max(min(x + 0.5 * width, half_width) - max(x - 0.5 * width, -half_width), 0.0) / width;
}

// The factor by which the detail map lightens or darkens the ground.
float detail() {
    vec2 uv = eye_uv + eye_offset.xy + eye_offset.z * SKEW;
    float shade = dot(texture(detail_map, uv / TILE_METRES) - 0.5, detail_weights);
#if FINE_FILTERING
    // The same tile, far larger and turned, hides its repeats.
    vec2 broad = mat2(0.8, 0.6, -0.6, 0.8) * uv / (7.3 * TILE_METRES);
    shade += 0.5 * detail_weights.g * (texture(detail_map, broad).g - 0.5);
#endif
#ifdef CHEQUERED
    shade += shadow_coord.w * square_wave(uv.x / 8.0) * square_wave(uv.y / 8.0);
#endif
    return 1.0 + shade;
}

// The share of the pixel that a road's lines or a kerb's white blocks cover.
float road_paint() {
    float across = abs(ribbon.x), width = fwidth(ribbon.x) + 1e-4;
    float dash = 0.5 + 0.5 * square_wave(ribbon.y / MARKING_PERIOD * (ribbon.w > 0.0 ? 1.0 : 3.0));
    float lines = stripe(across - abs(ribbon.z) + 0.35, 0.08, width);
    lines += stripe(across, 0.08, width) * dash * step(0.0, ribbon.z);
    return abs(ribbon.w) * (ribbon.w > 0.0 ? lines : dash);
}

// From 0 in shadow to 1, by percentage-closer filtering. Shadows fade out at the edge of the map.
float sun_visibility() {
#if SHADOW_TEXELS && !defined(UNSHADOWED)
    float edge = max(max(abs(shadow_coord.x), abs(shadow_coord.y)), abs(shadow_coord.z));
    if (edge < 1.0) {
        vec3 uv = 0.5 + 0.5 * shadow_coord.xyz;
#if FINE_FILTERING
        float lit = 0.0;
        for (int tap = 0; tap < 4; tap++) {
            vec2 jitter = (vec2(tap & 1, tap >> 1) - 0.5) * 1.3 / SHADOW_TEXELS;
            lit += 0.25 * textureLod(shadow_map, uv + vec3(jitter, 0.0), 0.0);
        }
#else
        float lit = textureLod(shadow_map, uv, 0.0);
#endif
        return mix(lit, 1.0, max(edge * 6.0 - 5.0, 0.0));
    }
#endif
    return 1.0;
}

#ifdef LIGHT_MAPPED
in vec3 light_map_coord;

// The light map's light, on a face that looks up.
vec3 pooled_light() {
    vec4 pool = textureLod(light_map, 0.5 + 0.5 * light_map_coord.xy, 0.0);
    float below = clamp((255.0 * (pool.a - 0.5) - light_map_coord.z) / 4.0, 0.0, 1.0);
    float within = clamp(5.0 - 5.0 * max(abs(light_map_coord.x), abs(light_map_coord.y)), 0.0, 1.0);
    return pool.rgb * pool.rgb * (LIGHT_MAP_RANGE * below * within);
}
#endif

#ifdef EXACTLY_LIT
in vec3 world_normal;
#if FLAT_LIGHTS
flat in mat3x4 flat_lights[EXACT_LIGHTS];
#define lights flat_lights
#endif
#endif

// Lights that overlap must not burn a pale wall out.
vec3 compressed(vec3 light, float paleness) {
    return light / (1.0 + brightest(light) * (0.04 + 1.8 * paleness));
}

vec3 lamplight(vec3 colour) {
    vec3 light = vec3(0.0);
#ifdef EXACTLY_LIT
    // The count is fixed, as software OpenGL is slow in a loop that it cannot unroll.
    for (int index = 0; index < EXACT_LIGHTS; index++) {
        light += shine(lights[index], eye_offset.xyz, world_normal);
    }
#endif
#ifdef LIGHT_MAPPED
    light += pooled_light() * albedo.a;
#endif
    return compressed(light, brightest(colour));
}

#ifdef VERTEX_LIT
in vec3 final_colour;
in vec4 reflectance;

void main() {
#ifdef LIGHT_MAPPED
    vec3 lamplit = reflectance.rgb * compressed(pooled_light(), reflectance.a);
    frag_colour = vec4(sqrt(max(final_colour + lamplit, 0.0)), 1.0);
#else
    frag_colour = vec4(final_colour, 1.0);
#endif
}
#else
void main() {
    vec3 colour = albedo.rgb, emitted = specular;
#ifdef TEXTURED
#ifdef LIT_TEXTURE
    vec4 texel = texture(colour_map, texture_uv, -0.8);  // Text is better sharp than smooth.
#else
    vec4 texel = texture(colour_map, texture_uv);
#endif
#ifdef MARKED
    if (ribbon.w < -0.5) texel = vec4(1.0);  // A kerb keeps its own colours.
#endif
    colour *= texel.rgb * texel.rgb;
#ifdef ALPHA_TEST
    if (texel.a < 0.5) discard;
#endif
#ifdef LIT_TEXTURE
    emitted *= texel.rgb * texel.rgb;
#endif
#if defined(LIT_WINDOWS) && DARK
    float pane = clamp(7.0 * (texel.b - texel.r), 0.0, 1.0);
    emitted += pane * window_light(hash(vec3(floor(texture_uv), 0.0)));
#endif
#endif
#ifdef MARKED
    colour = mix(colour, vec3(0.8), road_paint());
#endif
#ifdef PATTERNED
    float shade = detail();
    colour *= shade;
#endif
    vec3 light = mix(BOUNCE, SKYLIGHT, albedo.a) + SUNLIGHT * (eye_offset.w * sun_visibility());
#ifdef LAMPLIT
    light += LAMP_GAIN * lamplight(colour);
#endif
    colour *= light;
#ifdef GLOSSY
    colour += emitted;
#endif
    float range = length(eye_offset.xyz);
    vec3 ray = eye_offset.xyz / range, haze = sky_colour(ray);
#if WEATHER && defined(PATTERNED)
    // Water darkens the ground. Where that is hard and level it mirrors the sky, most in the dips.
    float is_hard = step(detail_weights.g, 0.5) * step(0.01, detail_weights.r) * smoothstep(0.9, 0.99, albedo.a);
    float grazing = 1.0 - abs(ray.z), film = clamp(0.6 + 3.5 * (1.0 - shade), 0.25, 1.0);
    grazing *= grazing;
    colour *= 1.0 - WETNESS * (0.3 + 0.3 * is_hard);
    colour = mix(colour, haze, WETNESS * is_hard * film * (0.03 + 0.5 * grazing * grazing));
#endif
    frag_colour = vec4(sqrt(max(mix(haze, colour, transmittance(range)), 0.0)), opacity);
}
#endif
