// Lighting is worked out here, per vertex: faces are flat, and software OpenGL pays per pixel.

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 vertex_colour;  // colour, material
layout(location = 3) in vec3 markings;

// For each instance.
layout(location = 4) in vec3 origin;
layout(location = 5) in vec4 rotation;
layout(location = 6) in vec3 scale;
layout(location = 7) in vec4 instance_colour;  // colour, opacity
layout(location = 8) in vec3 state;            // lamp, signal, material of the paint
layout(location = 9) in vec2 wear;             // beacon, soot
layout(location = 10) in vec4 tint;            // colour, the share that it replaces

out vec4 eye_offset;      // offset from the eye, diffuse share of sunlight
out vec4 albedo;          // colour, how far the face looks up
out vec3 specular;        // light that is reflected or emitted
out vec4 detail_weights;  // of grit, blotches, ripples and cracks
out vec4 ribbon;          // markings, and which markings: 1 for a road and -1 for a kerb
out vec4 shadow_coord;    // position in the shadow map, strength of the chequers
OPACITY_INTERPOLATION out float opacity;
#ifdef VERTEX_LIT
out vec3 final_colour;  // With a light map it is still linear, and lacks that light.
out vec4 reflectance;   // The share of the light map's light that reaches the eye, and its peak.
#endif
#ifdef TEXTURED
uniform vec4 uv_scale;  // And the u and v under the eye.
out vec2 texture_uv;
#endif
#ifdef LIGHT_MAPPED
out vec3 light_map_coord;
#endif
#ifdef EXACTLY_LIT
out vec3 world_normal;
#if FLAT_LIGHTS
flat out mat3x4 flat_lights[EXACT_LIGHTS];
#endif
#endif

vec4 detail_weights_of(int material) {
    if (material == ASPHALT || material == ROAD) return vec4(0.55, 0.35, 0.0, 0.0);
    if (material == DIRT) return vec4(0.6, 1.3, 0.12, 0.0);
    if (material == GRASS) return vec4(0.5, 1.15, 0.0, 0.0);
    if (material == SAND) return vec4(0.16, 0.2, 0.55, 0.0);
    if (material == ICE) return vec4(0.0, 0.4, 0.0, 0.8);
    if (material >= PLAIN) return vec4(0.14, 0.14, 0.0, 0.0);
    return vec4(0.0);
}

vec3 reflection(vec3 ray, vec3 unit_normal, float gloss) {
    vec3 reflected = reflect(ray, unit_normal);
    // Fresnel, after Schlick: a surface reflects more at a grazing angle.
    float grazing = 1.0 - abs(dot(ray, unit_normal));
    float share = gloss * (0.16 + 0.6 * grazing * grazing * grazing);
    return share * mix(BOUNCE, sky_colour(reflected), smoothstep(-0.3, 0.2, reflected.z));
}

void main() {
    vec3 offset = origin + rotate(rotation, position * scale);
    vec3 unit_normal = normalize(rotate(rotation, normal / scale));
    int material = int(vertex_colour.a + 0.5);
    vec3 colour = vertex_colour.rgb;
    if (material == PAINT) {
        colour *= instance_colour.rgb;
        material = int(state.z + 0.5);
    }
    // A tint keeps some of the light and shade of what it covers.
    colour = mix(colour, tint.rgb * (0.25 + 0.75 * max(colour.r, max(colour.g, colour.b))), tint.a);
    colour *= colour * (1.0 - 0.93 * wear.y);

    float gloss = material == GLASS || material == PANE ? 0.9 : material == PAINT ? 0.2 : 0.0;
    gloss *= 1.0 - 0.9 * wear.y;
    float glow = material == LAMP ? state.x : material == SIGNAL ? state.y : 0.0;
    if (material == BEACON) glow = wear.x;
    vec3 emitted = glow * (2.0 * colour + 0.04);
    if (DARK == 1 && material == BACKLIT) emitted = 0.6 * colour;
    if (DARK == 1 && material == PANE) {
        emitted = window_light(hash(floor(vec3(markings.x, unit_normal.xy) * 400.0 + 0.37)));
    }

    eye_offset = vec4(offset, max(dot(unit_normal, SUN), 0.0));
    bool dimmed = material == SIGNAL || material == BEACON;
    albedo = vec4(dimmed ? 0.5 * colour : colour, 0.5 + 0.5 * unit_normal.z);
#ifdef GLOSSY
    specular = reflection(normalize(offset), unit_normal, gloss) + emitted;
#else
    specular = vec3(0.0);
#endif
    opacity = instance_colour.a;
#ifdef GLOSSY
    float head_on = abs(dot(normalize(offset), unit_normal));
    if (material == SMOKE) {
        // Light gets all through smoke, so it has no dark side.
        eye_offset.w = 0.45 + 0.3 * dot(unit_normal, SUN);
        opacity *= smoothstep(0.2, 0.95, head_on);
    }
    if (material == FLAME) {
        albedo.rgb = vec3(0.0);
        specular = colour * (0.9 + 1.3 * head_on * head_on);
        opacity *= 0.3 + 0.7 * head_on;
    }
#endif
    detail_weights = detail_weights_of(material);
    ribbon = vec4(markings, markings.z != 0.0 ? int(material == ROAD) - int(material == KERB) : 0);
    // Normal offset bias: stepping off the face by over a texel keeps it from shadowing itself.
    vec3 biased = offset + (unit_normal * (FINE_FILTERING == 1 ? 1.8 : 1.0) + SUN) * shadow_texel;
    shadow_coord = vec4((light_projection * vec4(biased, 1.0)).xyz, material == PLAIN ? 0.09 : 0.0);
#ifdef TEXTURED
#ifdef ENDLESS  // It moves with the eye, so its image is laid from above.
    texture_uv = offset.xy * uv_scale.xy + uv_scale.zw;
#else
    texture_uv = markings.xy * uv_scale.xy;
#endif
#endif
#ifdef LIGHT_MAPPED
    // A wall takes the light of the ground before it.
    light_map_coord = offset + vec3(1.5 * unit_normal.xy, 0.0) - light_map_place.xyz;
    light_map_coord.xy *= light_map_place.w;
#endif
#ifdef EXACTLY_LIT
    world_normal = unit_normal;
#if FLAT_LIGHTS
    flat_lights = lights;
#endif
#endif
#ifdef VERTEX_LIT
    vec3 lit = albedo.rgb * (mix(BOUNCE, SKYLIGHT, albedo.a) + SUNLIGHT * eye_offset.w) + specular;
    float clear = transmittance(length(offset));
    final_colour = mix(sky_colour(normalize(offset)), lit, clear);
#ifdef LIGHT_MAPPED
    reflectance = vec4(albedo.rgb * (LAMP_GAIN * clear), brightest(albedo.rgb)) * albedo.a;
#else
    final_colour = sqrt(final_colour);
#endif
#endif
    gl_Position = projection * vec4(offset, 1.0);
}
