use highground::prelude::Layout;

use super::*;

fn framed() -> (Map, Navigation, Rect) {
    let (map, view) = (Map::new(Layout::new(96, 64)).unwrap(), Rect::new(280.0, 36.0, 1280.0, 690.0));
    let mut navigation = Navigation { size: Vec2::new(1280.0, 720.0), ..default() };
    navigation.view = view;
    navigation.frame_map(&map);
    (map, navigation, view)
}

fn ground_at(map: &Map, navigation: &Navigation, pixel: Vec2) -> Vec3 {
    let ray = navigation.ray(pixel);
    map.surface().raycast(ray.origin, *ray.direction, 1e4).unwrap().position
}

#[test]
fn framing_shows_every_corner_beside_the_panels() {
    let (_, navigation, view) = framed();
    for (x, z) in [(0.0, 0.0), (192.0, 0.0), (0.0, 128.0), (192.0, 128.0)] {
        assert!(
            view.contains(navigation.camera.pixel(Vec3::new(x, 4.0, z), navigation.size).unwrap()),
            "{x},{z}"
        );
    }
}

#[test]
fn the_ground_stays_under_the_pointer_while_zooming_and_panning() {
    let (map, mut navigation, _) = framed();
    let (here, there) = (Vec2::new(900.0, 300.0), Vec2::new(700.0, 420.0));
    let (ground, distance) = (ground_at(&map, &navigation, here), navigation.camera.distance);
    navigation.zoom(&map, here, 5.0);
    assert!(navigation.camera.distance < distance / 2.0);
    assert!(ground_at(&map, &navigation, here).distance(ground) < 0.01);
    navigation.pan(&map, here, there);
    assert!(ground_at(&map, &navigation, there).distance(ground) < 0.5);
}

#[test]
fn a_flight_takes_a_moment_and_ends_with_the_place_in_the_middle_of_the_view() {
    let (map, mut navigation, view) = framed();
    let off_middle = |navigation: &Navigation| {
        navigation.pixel(Vec3::new(20.0, 4.0, 30.0)).unwrap().distance(view.center())
    };
    navigation.fly_to(&map, Vec2::new(20.0, 30.0), 5.0);
    navigation.advance(0.05);
    assert!(navigation.is_flying() && off_middle(&navigation) > 50.0);
    navigation.advance(1.0);
    assert!(!navigation.is_flying() && off_middle(&navigation) < 0.5);
}

#[test]
fn the_top_down_camera_keeps_its_place_and_looks_straight_down() {
    let (map, mut navigation, view) = framed();
    let middle = ground_at(&map, &navigation, view.center());
    navigation.change_kind(&map, CameraKind::TopDown);
    navigation.advance(1.0);
    navigation.orbit(Vec2::new(0.0, -80.0));
    assert_eq!(navigation.camera.pitch, 90.0);
    assert!(ground_at(&map, &navigation, view.center()).distance(middle) < 0.5);
}

#[test]
fn the_free_camera_turns_where_it_is_and_cannot_fly_into_the_ground() {
    let (map, mut navigation, _) = framed();
    navigation.change_kind(&map, CameraKind::Free);
    let eye = navigation.eye();
    navigation.orbit(Vec2::new(200.0, -300.0));
    assert!(navigation.eye().distance(eye) < 0.01 && navigation.camera.pitch < 0.0);
    (0..200).for_each(|_| navigation.glide(&map, Vec3::NEG_Y, 0.25));
    assert!((5.0..7.0).contains(&navigation.eye().y), "{}", navigation.eye());
    navigation.change_kind(&map, CameraKind::Orbit);
    navigation.advance(1.0);
    assert_eq!(navigation.camera.pitch, RtsCamera::default().pitch);
}
