uniform sampler2D detail_map;
uniform sampler2DShadow shadow_map;
uniform vec4 paint;      // colour, how far the ripples have moved
uniform vec4 bounds[2];  // centre, axis of its length; half its length and width

in vec3 eye_offset;
in vec4 shape;
out vec4 frag_colour;

float sun_visibility() {
#if SHADOW_TEXELS
    vec3 place = (light_projection * vec4(eye_offset + SUN * shadow_texel, 1.0)).xyz;
    float edge = max(max(abs(place.x), abs(place.y)), abs(place.z));
    if (edge < 1.0) return mix(textureLod(shadow_map, 0.5 + 0.5 * place, 0.0), 1.0, max(edge * 6.0 - 5.0, 0.0));
#endif
    return 1.0;
}

void main() {
    vec3 deep = paint.rgb * paint.rgb;
#ifdef TINT
    frag_colour = vec4(sqrt(deep * (SKYLIGHT + SUNLIGHT * SUN.z)), 0.65);
#else
    vec2 inside = eye_offset.xy - bounds[0].xy, axis = bounds[0].zw;
    inside = vec2(dot(inside, axis), inside.y * axis.x - inside.x * axis.y);
    if (any(greaterThan(abs(inside), bounds[1].xy))) discard;
    vec2 uv = (eye_uv + eye_offset.xy + eye_offset.z * SKEW) / TILE_METRES;
    float range = length(eye_offset), sunlit = sun_visibility();
    vec3 ray = eye_offset / range;
#ifdef FOAM
    vec4 noise = texture(detail_map, 2.0 * uv);
    float cover = shape.z * (1.0 - dot(shape.xy, shape.xy));
    float opacity = 0.62 * smoothstep(0.0, 1.1, cover * (1.0 + 3.0 * (noise.g + 0.5 * noise.r - 0.75)));
    if (cover <= 0.0) discard;
    vec3 colour = 0.85 * (SKYLIGHT + SUNLIGHT * (SUN.z * sunlit));
#else
    // Ripples are too small to push anything, and only bend the light.
    vec2 ripples = vec2(texture(detail_map, uv + paint.a).g, texture(detail_map, uv.yx - paint.a).g) - 0.5;
    vec3 normal = normalize(vec3(0.22 * ripples - 1.5 * shape.xy, 1.0));
    vec3 reflected = reflect(ray, normal);
    reflected.z = abs(reflected.z);
    // Fresnel, after Schlick, but short of a mirror: a real sea is rough.
    float grazing = 1.0 - abs(dot(ray, normal)), squared = grazing * grazing;
    float share = 0.03 + 0.5 * squared * squared * grazing;
    vec3 colour = deep * (SKYLIGHT + SUNLIGHT * (max(dot(normal, SUN), 0.0) * (0.4 + 0.6 * sunlit)));
    colour = mix(colour, sky_colour(reflected), share);
    colour += SUNLIGHT * (sunlit * pow(max(dot(reflected, SUN), 0.0), 150.0) * (STARRY == 1 ? 1.2 : 0.22) * CLEARNESS);
    float opacity = min(0.72 + 0.36 * grazing, 1.0);
#endif
    frag_colour = vec4(sqrt(mix(sky_colour(ray), colour, transmittance(range))), opacity);
#endif
}
